// One description of a table, for the terminal and Markdown here and for HTML in html/table.ts.

import stringWidth from 'string-width';
import { escapeMarkdown, plainText } from './escape.js';
import { wrap } from './wrap.js';

export interface Column {
  title: string;
  /** Right for numbers. Left unless told. */
  align?: 'left' | 'right';
  /** Dropped, last first, when the terminal is too narrow. */
  optional?: boolean;
}

const TINTS = { bold: 1, dim: 2, red: 31, green: 32, b: 33, a: 36 };
/** `a` and `b` are the sides' colours. */
export type Tint = keyof typeof TINTS;

/** `sort` is what a click on the HTML column's head orders by. */
export type Entry = string | { text: string; sort?: number; tint?: Tint };

export interface Table {
  columns: Column[];
  rows: Entry[][];
  /** For the terminal: a line across the table, by the index of the row that it stands above. */
  headings?: ReadonlyMap<number, string | undefined>;
}

export interface Screen {
  colour?: boolean;
  /** In characters; 100 unless told. */
  width?: number;
}

const USUAL_WIDTH = 100;
const GAP = '  ';
const NARROWEST = 10;
/** Names are wrapped down to this width before any column is dropped. */
const COMFORTABLE = 18;

function entryText(entry: Entry): string {
  return typeof entry === 'string' ? entry : entry.text;
}

export function paint(text: string, tint: Tint | undefined, { colour }: Screen): string {
  return colour && tint && text ? `\u001b[${TINTS[tint]}m${text}\u001b[0m` : text;
}

/** Text made printable and wrapped to the screen. Later lines are indented as far as `lead` reaches. */
export function paragraph(text: string, screen: Screen, lead = ''): string {
  const width = Math.max(NARROWEST, (screen.width || USUAL_WIDTH) - lead.length);
  return lead + wrap(plainText(text), width, stringWidth).join(`\n${' '.repeat(lead.length)}`);
}

/** Aligned columns with no final newline. To fit the screen it wraps long text and drops optional columns. */
export function terminalTable({ columns, rows, headings }: Table, screen: Screen = {}): string {
  const head = columns.map(({ title }): Entry => ({ text: title, tint: 'bold' }));
  const fitted = fitColumns(columns, [head, ...rows], screen.width || USUAL_WIDTH);
  const draw = (row: Entry[]): string[] => {
    const parts = fitted.map(({ index, width }) => wrap(plainText(entryText(row[index] ?? '')), width, stringWidth));
    return Array.from({ length: Math.max(...parts.map((part) => part.length)) }, (_, line) =>
      fitted
        .map(({ index, width, align }, place) => {
          const [entry, text] = [row[index], parts[place][line] ?? ''];
          const painted = paint(text, typeof entry === 'object' ? entry.tint : undefined, screen);
          const padding = ' '.repeat(Math.max(0, width - stringWidth(text)));
          return align === 'right' ? padding + painted : painted + padding;
        })
        .join(GAP)
        .trimEnd(),
    );
  };
  const rule = paint(fitted.map(({ width }) => '─'.repeat(width)).join(GAP), 'dim', screen);
  const above = (index: number): string[] => {
    const heading = headings?.get(index);
    return heading === undefined ? [] : [`${index ? '\n' : ''}${paint(paragraph(heading, screen), 'bold', screen)}`];
  };
  return [...draw(head), rule, ...rows.flatMap((row, index) => [...above(index), ...draw(row)])].join('\n');
}

interface Fitted extends Column {
  index: number;
  width: number;
}

function fitColumns(columns: Column[], rows: Entry[][], room: number): Fitted[] {
  const fitted = columns.map((column, index) => ({
    ...column,
    index,
    width: rows.reduce((most, row) => Math.max(most, stringWidth(plainText(entryText(row[index] ?? '')))), 1),
  }));
  const needed = (cap: number): number =>
    fitted.reduce((sum, column) => sum + capped(column, cap) + GAP.length, -GAP.length);
  while (needed(COMFORTABLE) > room && fitted.some((column) => column.optional)) {
    fitted.splice(
      fitted.findLastIndex((column) => column.optional),
      1,
    );
  }
  let cap = Math.min(room, Math.max(...fitted.map(({ width }) => width)));
  while (cap > NARROWEST && needed(cap) > room) cap--;
  return fitted.map((column) => ({ ...column, width: capped(column, cap) }));
}

function capped({ align, width }: Fitted, cap: number): number {
  return align === 'right' ? width : Math.min(width, cap);
}

/** A GitHub-flavoured table with no final newline. */
export function markdownTable({ columns, rows }: Table): string {
  const line = (parts: string[]): string => `| ${parts.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => escapeMarkdown(title))),
    line(columns.map(({ align }) => (align === 'right' ? '---:' : '---'))),
    ...rows.map((row) => line(row.map((entry) => escapeMarkdown(entryText(entry))))),
  ].join('\n');
}
