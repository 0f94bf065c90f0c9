// A run's results as a designer reads them at a glance.

import type { CellResult, Results, Summary } from '../analysis/results.js';
import { digest } from './digest.js';
import { findings } from './findings/index.js';
import { decimal, percent, valueText } from './format.js';
import { Study } from './study.js';
import { type Column, type Entry, paint, paragraph, type Screen, terminalTable } from './table.js';
import { beyondNoise, changePoints, isExact, isNamed, outcome, quoted, runText, widestMargin } from './words.js';

const BAR = 16;
const MOST_RANKED = 12;

interface Field extends Column {
  entry(cell: CellResult): Entry;
}

/** The table and the findings, with no final newline. Warnings are not in it: they go to standard error. */
export function summaryText(results: Results, screen: Screen = {}): string {
  const study = new Study(results);
  const { groups, omission } = digest(study);
  const cells = groups.flatMap((group) => group.cells);
  const fields = fieldsOf(study, cells);
  const rows = cells.map((cell) => fields.map((field) => field.entry(cell)));
  const headings = new Map(groups.map(({ heading, cells: [first] }) => [cells.indexOf(first), heading]));
  const dim = (text: string): string => paint(paragraph(text, screen), 'dim', screen);
  const { lead, odds, changes } = findings(study);
  const told = study.isSweep || study.matchupCount === 1 ? [...odds, ...changes] : changes;
  return [
    `${paint(paragraph(results.title, screen), 'bold', screen)}\n${dim(runText(results))}`,
    terminalTable({ columns: fields, rows, headings }, screen),
    [...key(study, cells), ...(omission ? [omission] : [])].map(dim).join('\n'),
    ranking(study, screen),
    [paint(paragraph(lead, screen), 'bold', screen), ...told.map((text) => paragraph(text, screen, '- '))].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function fieldsOf(study: Study, cells: CellResult[]): Field[] {
  const wins = (side: 'a' | 'b'): Field => ({
    title: 'Wins',
    align: 'right',
    entry: ({ summary }) => ({ text: outcome(summary, side), tint: side }),
  });
  const mixed = new Set(cells.map(({ summary }) => summary.method)).size > 1;
  const fields: (Field | false)[] = [
    ...study.paths.map(({ name }, path): Field => ({ title: name, entry: ({ point }) => valueText(point[path]) })),
    !study.isSweep && cells.some(isNamed) && { title: 'Matchup', entry: (cell) => (isNamed(cell) ? cell.matchup : '') },
    { title: 'Side a', entry: (cell) => cell.a },
    wins('a'),
    { title: '', align: 'right', optional: true, entry: ({ summary }) => bar(summary) },
    wins('b'),
    { title: 'Side b', entry: (cell) => cell.b },
    { title: 'Draws', align: 'right', entry: ({ summary }) => outcome(summary, 'draw') },
    { title: 'Rounds', align: 'right', entry: ({ summary }) => decimal(summary.mean_rounds) },
    cells.some((cell) => cell.change) && { title: 'Change', align: 'right', entry: change },
    mixed && { title: 'Method', entry: ({ summary }) => summary.method },
  ];
  return fields.filter((field) => field !== false);
}

/** Side a's wins from the left, side b's from the right, and draws between. */
function bar({ a_win_rate, b_win_rate }: Summary): string {
  const a = Math.round(a_win_rate * BAR);
  const draws = Math.min(BAR - a, Math.max(0, Math.round((1 - a_win_rate - b_win_rate) * BAR)));
  return '█'.repeat(a) + '·'.repeat(draws) + '░'.repeat(BAR - a - draws);
}

function change(cell: CellResult): Entry {
  if (!cell.change) return '';
  const text = changePoints(cell.change.a_win_change);
  if (beyondNoise(cell.change)) return { text, tint: cell.change.a_win_change > 0 ? 'a' : 'b' };
  return { text: text === '0' ? text : `(${text})`, tint: 'dim' };
}

function key({ results }: Study, cells: CellResult[]): string[] {
  const lines = isExact(cells) ? [] : [`Win rates are good to ${widestMargin(cells)} points (95% intervals).`];
  if (!cells.some((cell) => cell.change)) return lines;
  const noise = isExact(cells) ? '' : '; in brackets, it could be noise';
  return [...lines, `Change: points of side a's win rate against ${quoted(results.variants[0])}${noise}.`];
}

function ranking(study: Study, screen: Screen): string {
  const sides = study.isRoundRobin ? study.ranking() : [];
  if (!sides.length) return '';
  const shown = sides.slice(0, MOST_RANKED).map(({ side, mean_score }) => [side, percent(mean_score)]);
  const title = `Ranking${study.variants.length > 1 ? ` (${study.variants[0]})` : ''}`;
  const table = terminalTable({ columns: [{ title }, { title: 'Mean score', align: 'right' }], rows: shown }, screen);
  const rest = sides.length > shown.length ? ` standings.csv has the other ${sides.length - shown.length}.` : '';
  return `${table}\n${paint(paragraph(`A score is wins plus half the draws.${rest}`, screen), 'dim', screen)}`;
}
