// What a check has to say, in order, for the terminal, Markdown and HTML to set in their own ways.

import type { Findings } from '../../analysis/check/findings.js';
import { count } from '../format.js';
import type { Entry, Table } from '../table.js';
import { type Standout, type Standouts, standouts } from './standouts.js';
import { adviceOf, causeText, cellText, expectationText, inputText, movesOf, withOdds, withOutcome } from './words.js';

export type Part =
  | { kind: 'list'; lead: string; items: string[] }
  | ({ kind: 'moves' } & Standouts)
  | { kind: 'advice'; text: string; command?: string };

/** No list or table is longer than `most` cells, or twice as many items. */
export function outline(findings: Findings, most: number): Part[] {
  const list = (lead: string, items: string[]): Part[] =>
    items.length > 0 ? [{ kind: 'list', lead, items: shortened(items, 2 * most) }] : [];
  const bounds = (outcome: 'failed' | 'borderline'): string[] =>
    withOutcome(findings, outcome).map(([cell, bound]) => `${cellText(cell)}: ${expectationText(cell, bound)}`);
  const changed = withOdds(findings, 'changed');
  const cause = causeText(findings);
  return [
    ...(cause
      ? [{ kind: 'list', lead: cause, items: shortened(findings.inputs.map(inputText), 2 * most) } as const]
      : []),
    ...(changed.length > 0 ? [{ kind: 'moves', ...standouts(changed, most) } as const] : []),
    ...list('New, and not in the baseline:', withOdds(findings, 'new').map(cellText)),
    ...list('In the baseline, but missing from the scenario:', findings.missing.map(cellText)),
    ...list('Failed expectations:', bounds('failed')),
    ...list('Borderline expectations:', bounds('borderline')),
    ...adviceOf(findings).map((advice) => ({ kind: 'advice', ...advice }) as const),
  ];
}

function shortened(items: string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most - 1), `and ${count(items.length - most + 1)} more`] : items;
}

const COLUMNS: Table['columns'] = [
  { title: 'What moved' },
  { title: 'Baseline', align: 'right' },
  { title: 'Now', align: 'right' },
  { title: 'Change', align: 'right' },
];

/** With each cell's name as the heading of its rows. */
export function movesTable(cells: readonly Standout[]): Table {
  const rows: Table['rows'] = [];
  const headings = new Map<number, string>();
  for (const { heading, cell } of cells) {
    headings.set(rows.length, heading);
    rows.push(
      ...movesOf(cell).map(({ what, before, after, change }) => [what, ...[before, after, change].map(figure)]),
    );
  }
  return { columns: COLUMNS, rows, headings };
}

function figure(text: string): Entry {
  return { text, sort: Number.parseFloat(text.replace(/^[<>]/, '')) };
}
