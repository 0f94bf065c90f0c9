// The cells that a short summary shows, for the terminal and for Markdown.

import type { CellResult } from '../analysis/results.js';
import { count, valueText } from './format.js';
import { changeSize, greatest, type Study, spaced, upTo, winRate } from './study.js';
import { matchupText, quoted } from './words.js';

export interface Digest {
  groups: { heading?: string; cells: CellResult[] }[];
  /** Says what was left out, if anything was. */
  omission?: string;
}

interface Choice extends Digest {
  how: string;
}

const MOST_ROWS = 50;
const MOST_MATCHUPS = 24;
const MOST_CHANGES = 16;
const MOST_POINTS = 25;
const FEWEST_RANKED = 7;
/** A sweep isn't worth showing at fewer points. */
const FEWEST_POINTS = 6;

/** For a table: past a screenful, the reference and the largest changes. */
export function digest(study: Study): Digest {
  return withOmission(study, study.isSweep ? ofSweep(study, MOST_ROWS) : ofMatchups(study), 'summary.csv');
}

/** For a chart of at most `most` rows: as many whole variants as fit. `file` is where the rest can be found. */
export function featured(study: Study, most: number, file: string): Digest {
  return withOmission(study, study.isSweep ? ofSweep(study, most) : ofVariants(study, most), file);
}

function withOmission(study: Study, { groups, how }: Choice, file: string): Digest {
  const shown = groups.reduce((sum, { cells }) => sum + cells.length, 0);
  const total = study.results.cells.length;
  if (shown === total) return { groups };
  return { groups, omission: `Showing ${count(shown)} of ${count(total)} results: ${how}. ${file} has them all.` };
}

function variantHeading({ variants }: Study, variant: number): string | undefined {
  return variants.length > 1 || variants[0] !== 'base' ? variants[variant] : undefined;
}

/** A variant's cells in the scenario's order. A long list of challengers is ranked, as the first variant has them. */
function listing(study: Study, variant: number): CellResult[] {
  const [cells, reference] = [study.matchups(variant), study.matchups()];
  const { a, b } = reference[reference.length >> 1];
  const meets = (shares: (cell: CellResult) => boolean): boolean =>
    reference.filter(shares).length >= 0.75 * reference.length;
  if (cells.length < FEWEST_RANKED || !(meets((cell) => cell.a === a) || meets((cell) => cell.b === b))) return cells;
  return upTo(cells.length)
    .sort((x, y) => winRate(reference[y]) - winRate(reference[x]))
    .map((matchup) => cells[matchup]);
}

function ofVariants(study: Study, most: number): Choice {
  // Beside a few matchups there is room for several variants. Beside many, the reference alone is clearer.
  const fitting = Math.floor(most / study.matchupCount);
  const variants = fitting >= Math.min(study.variants.length, 6) ? Math.min(fitting, study.variants.length) : 1;
  const groups = upTo(variants).map((variant) => ({
    heading: variantHeading(study, variant),
    cells: spaced(listing(study, variant), most),
  }));
  const how = [
    study.matchupCount > most && 'matchups picked evenly down the list',
    variants < study.variants.length && `the first ${variants > 1 ? `${variants} variants` : 'variant'} only`,
  ];
  return { groups, how: how.filter(Boolean).join(', ') };
}

function ofMatchups(study: Study): Choice {
  const { variants, results } = study;
  const whole = results.cells.length <= MOST_ROWS;
  const reference = spaced(listing(study, 0), whole ? MOST_ROWS : MOST_MATCHUPS);
  const later = upTo(variants.length - 1).flatMap((index) => listing(study, index + 1));
  const changed = whole ? later : greatest(later, MOST_CHANGES, changeSize);
  const groups = variants.map((variant, index) => ({
    heading: variantHeading(study, index),
    cells: index ? changed.filter((cell) => cell.variant === variant) : reference,
  }));
  const first = reference.length < study.matchupCount ? `${reference.length} evenly picked matchups` : 'every matchup';
  const how = later.length ? `${first} of ${quoted(variants[0])}, and the ${changed.length} largest changes` : first;
  return { groups: groups.filter(({ cells }) => cells.length), how };
}

function ofSweep(study: Study, most: number): Choice {
  const whole = study.results.cells.length <= most;
  const series = Math.floor(most / Math.min(study.pointCount, FEWEST_POINTS));
  const variants = upTo(study.variants.length).slice(0, whole ? undefined : series);
  const matchups = study.mostMoved(whole ? study.matchupCount : Math.floor(series / variants.length));
  const room = Math.min(MOST_POINTS, Math.floor(most / variants.length / matchups.length));
  const points = whole ? upTo(study.pointCount) : spacedPoints(study, room);
  const groups = matchups.flatMap((matchup) =>
    variants.map((variant) => {
      const cells = points.map((point) => study.at(variant, point, matchup));
      const heading =
        study.variants.length > 1 ? `${matchupText(cells[0])} (${cells[0].variant})` : matchupText(cells[0]);
      return { heading, cells };
    }),
  );
  const how = [
    points.length < study.pointCount && `${points.length} evenly spaced sweep points`,
    matchups.length < study.matchupCount &&
      `the ${matchups.length > 1 ? `${matchups.length} matchups` : 'matchup'} that the sweep moves most`,
    variants.length < study.variants.length && `the first ${variants.length} variants`,
  ];
  return { groups, how: how.filter(Boolean).join('; ') };
}

/** A coarser grid, so that every path is seen from end to end. */
function spacedPoints(study: Study, most: number): number[] {
  const sizes = study.paths.map(({ values }) => Math.min(values.length, most));
  while (sizes.reduce((product, size) => product * size) > most) sizes[sizes.lastIndexOf(Math.max(...sizes))]--;
  const kept = study.paths.map(({ values }, path) => new Set(spaced(values, sizes[path]).map(valueText)));
  const isKept = ({ point }: CellResult): boolean => point.every((value, path) => kept[path].has(valueText(value)));
  return upTo(study.pointCount)
    .filter((point) => isKept(study.at(0, point, 0)))
    .slice(0, most);
}
