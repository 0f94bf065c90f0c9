// The cells that a short summary shows, for the terminal and for Markdown.

import type { CellResult } from '../analysis/results.js';
import { count, valueText } from './format.js';
import { changeSize, greatest, type Study, spaced, upTo } from './study.js';
import { quoted } from './words.js';

export interface Digest {
  groups: { heading?: string; cells: CellResult[] }[];
  /** Says what was left out, if anything was. */
  omission?: string;
}

const MOST_ROWS = 50;
const MOST_MATCHUPS = 24;
const MOST_CHANGES = 16;
const MOST_SERIES = 6;
const MOST_POINTS = 25;

export function digest(study: Study): Digest {
  const { groups, how } = study.isSweep ? ofSweep(study) : ofMatchups(study);
  const shown = groups.reduce((sum, { cells }) => sum + cells.length, 0);
  const total = study.results.cells.length;
  if (shown === total) return { groups };
  return { groups, omission: `Showing ${count(shown)} of ${count(total)} rows: ${how}. summary.csv has them all.` };
}

function ofMatchups(study: Study): Digest & { how: string } {
  const { variants, results } = study;
  const whole = results.cells.length <= MOST_ROWS;
  const reference = study.matchups().slice(0, whole ? undefined : MOST_MATCHUPS);
  const later = results.cells.slice(study.matchupCount);
  const changed = whole ? later : greatest(later, MOST_CHANGES, changeSize);
  const groups = variants.map((variant, index) => ({
    heading: variants.length > 1 || variant !== 'base' ? variant : undefined,
    cells: index ? changed.filter((cell) => cell.variant === variant) : reference,
  }));
  const first = reference.length < study.matchupCount ? `the first ${reference.length} matchups` : 'every matchup';
  const how = later.length ? `${first} of ${quoted(variants[0])}, and the ${changed.length} largest changes` : first;
  return { groups: groups.filter(({ cells }) => cells.length), how };
}

function ofSweep(study: Study): Digest & { how: string } {
  const whole = study.results.cells.length <= MOST_ROWS;
  const variants = upTo(study.variants.length).slice(0, whole ? undefined : MOST_SERIES);
  const matchups = study.mostMoved(whole ? study.matchupCount : Math.floor(MOST_SERIES / variants.length));
  const room = Math.min(MOST_POINTS, Math.floor(MOST_ROWS / variants.length / matchups.length));
  const points = whole ? upTo(study.pointCount) : spacedPoints(study, room);
  const groups = matchups.flatMap((matchup) =>
    variants.map((variant) => {
      const cells = points.map((point) => study.at(variant, point, matchup));
      const heading = study.variants.length > 1 ? `${cells[0].matchup} (${cells[0].variant})` : cells[0].matchup;
      return { heading, cells };
    }),
  );
  const how = [
    points.length < study.pointCount && `${points.length} of ${count(study.pointCount)} sweep points, evenly spaced`,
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
