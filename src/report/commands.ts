// The commands that a reader can paste to see the same again.

import type { CellResult } from '../analysis/results.js';
import type { Value } from '../kernel/bout.js';
import { shellWord } from './escape.js';
import { valueText } from './format.js';
import { best, type Study } from './study.js';

/** `--seed 1`, or `--seed=-1` for a value that would pass for an option. */
function option(name: string, value: string | number): string {
  const text = String(value);
  return `--${name}${text.startsWith('-') ? '=' : ' '}${shellWord(text)}`;
}

/** What a reader is told to save the scenario as. */
export const SAVED_AS = 'scenario.yaml';

/** Repeats the run from its stored scenario, which holds its `--set`, duels and seed but all matchups and variants. */
export function runCommand(study: Study): string {
  const { cells, scenario } = study.results;
  const { duels } = best(cells, ({ summary }) => summary.duels ?? 0).summary;
  const stored = scenario as Record<string, Value | undefined>;
  const playing = entriesOf(stored.fighters).filter((keys) => (keys as { template?: Value }).template !== true).length;
  const matchups = stored.matchups ? entriesOf(stored.matchups).length : (playing * (playing - 1)) / 2;
  return [
    `duelsim run ${SAVED_AS}`,
    ...(cells.some(({ summary }) => summary.method === 'exact') ? ['--exact'] : []),
    ...(duels === null || duels === stored.duels ? [] : [option('duels', duels)]),
    ...(study.matchupCount < matchups ? study.matchups().map((cell) => option('matchup', cell.matchup)) : []),
    ...(study.variants.length < entriesOf(stored.variants).length
      ? study.variants.map((name) => option('variant', name))
      : []),
  ].join(' ');
}

/** A stored section is a mapping, or a list of one-key mappings where that keeps its order. */
function entriesOf(section: Value | undefined): Value[] {
  if (Array.isArray(section)) return section.map((entry) => Object.values<Value>(entry)[0]);
  return Object.values(section ?? {});
}

export function replayCommand(study: Study, cell: CellResult, duel: number): string {
  return [
    `duelsim replay ${SAVED_AS}`,
    option('matchup', cell.matchup),
    ...(cell.variant === 'base' ? [] : [option('variant', cell.variant)]),
    ...study.paths.map(({ path }, index) => option('set', `${path}=${valueText(cell.point[index])}`)),
    option('duel', duel),
  ].join(' ');
}
