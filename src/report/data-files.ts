// A run's CSV files and results.json. Both are built cell by cell, since a large sweep outgrows one string.

import type { CellResult, Results } from '../analysis/results.js';
import type { Value } from '../kernel/bout.js';
import { breathe } from './breathe.js';
import { type CsvField, csvLines, csvText } from './csv.js';
import { valueText } from './format.js';
import type { ReportFile } from './formats.js';

interface Sheet {
  name: string;
  columns: readonly string[];
  rows(cell: CellResult): CsvField[][];
}

function sheet<Key extends string>(
  name: string,
  rowsOf: (cell: CellResult) => Record<NoInfer<Key>, CsvField>[],
  columns: Key[],
): Sheet {
  return { name, columns, rows: (cell) => rowsOf(cell).map((row) => columns.map((column) => row[column])) };
}

// biome-ignore format: one file's columns read best together
const SHEETS = [
  sheet('summary', (cell) => [cell.summary], [
    'duels', 'a_wins', 'b_wins', 'draws', 'a_win_rate', 'a_win_low', 'a_win_high', 'b_win_rate', 'b_win_low',
    'b_win_high', 'draw_rate', 'timeout_rate', 'a_score', 'mean_rounds', 'mean_rounds_se', 'median_rounds',
    'p90_rounds', 'a_hp_left', 'b_hp_left', 'method',
  ]),
  sheet('rounds', (cell) => cell.rounds, ['rounds', 'count', 'rate', 'a_win_rate', 'b_win_rate', 'draw_rate']),
  sheet('endings', (cell) => cell.endings, ['winner', 'ending', 'count', 'rate']),
  sheet('actions', (cell) => cell.actions, [
    'side', 'fighter', 'action', 'uses_per_duel', 'success_rate', 'damage_per_duel', 'fallback_share',
  ]),
  sheet('events', (cell) => cell.events, ['side', 'event', 'per_duel', 'share_of_duels']),
  sheet('fighters', (cell) => cell.fighters, ['side', 'fighter', 'out_rate', 'killed_rate', 'mean_hp_left']),
  sheet('changes', (cell) => (cell.change ? [cell.change] : []), [
    'a_win_change', 'change_low', 'change_high', 'mean_rounds_change',
  ]),
];

function pointFields(point: Value[]): CsvField[] {
  return point.map((value) => (typeof value === 'number' ? value : valueText(value)));
}

/** Every CSV file is written even when it has no rows, so that a script can count on it. */
export async function csvFiles({ sweep, cells, standings }: Results, signal?: AbortSignal): Promise<ReportFile[]> {
  const files: ReportFile[] = [];
  for (const { name, columns, rows } of SHEETS) {
    const lines = await eachCell(cells, signal, (cell) => {
      // The leading columns are the same on all of a cell's rows, and they hold most of the text to be checked.
      const lead = csvLines([[cell.variant, ...pointFields(cell.point), cell.matchup, cell.a, cell.b]]).slice(0, -1);
      return rows(cell)
        .map((row) => `${lead},${csvLines([row])}`)
        .join('');
    });
    const head = csvText(['variant', ...sweep, 'matchup', 'a', 'b', ...columns], []);
    files.push({ name: `${name}.csv`, data: joined([head, ...lines]) });
  }
  const table = standings.map((row) => [
    row.variant,
    ...pointFields(row.point),
    row.side,
    row.matchups,
    row.mean_score,
  ]);
  return [
    ...files,
    { name: 'standings.csv', data: csvText(['variant', ...sweep, 'side', 'matchups', 'mean_score'], table) },
  ];
}

const MOST_CELLS_INDENTED = 200;

/** Indented for reading while it is small, and one cell a line after that. */
export async function jsonFile(results: Results, signal?: AbortSignal): Promise<ReportFile> {
  const name = 'results.json';
  if (results.cells.length <= MOST_CELLS_INDENTED) return { name, data: `${JSON.stringify(results, null, 2)}\n` };
  const { cells, ...rest } = results;
  const lines = await eachCell(cells, signal, (cell, index) => `${index ? ',' : ''}\n${JSON.stringify(cell)}`);
  return { name, data: joined([`${JSON.stringify(rest).slice(0, -1)},"cells":[`, ...lines, '\n]}\n']) };
}

const CELLS_AT_A_STRETCH = 500;

async function eachCell(
  cells: CellResult[],
  signal: AbortSignal | undefined,
  write: (cell: CellResult, index: number) => string,
): Promise<string[]> {
  const parts: string[] = [];
  for (const [index, cell] of cells.entries()) {
    if (index % CELLS_AT_A_STRETCH === 0) await breathe(signal);
    parts.push(write(cell, index));
  }
  return parts;
}

const LONGEST_STRING = 2 ** 24;

function joined(parts: string[]): string | Uint8Array {
  if (parts.reduce((length, part) => length + part.length, 0) <= LONGEST_STRING) return parts.join('');
  const bytes = Buffer.alloc(parts.reduce((size, part) => size + Buffer.byteLength(part), 0));
  parts.reduce((offset, part) => offset + bytes.write(part, offset), 0);
  return bytes;
}
