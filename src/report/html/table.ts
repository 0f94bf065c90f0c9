import type { Column, Entry, Table } from '../table.js';
import { html, type Markup } from './markup.js';

/** A longer table scrolls in a box of its own. */
const MOST_UNFOLDED = 50;

/** A table that sorts by the column whose head is clicked, and scrolls sideways on a phone. */
export function htmlTable({ columns, rows }: Table): Markup {
  const head = ({ title, align }: Column): Markup =>
    html`<th scope="col"${align === 'right' && html` class="number"`}><button type="button">${title}</button></th>`;
  const body = rows.map((row) => html`<tr>${row.map((entry, index) => field(entry, columns[index]))}</tr>\n`);
  return html`<div class="scroll${rows.length > MOST_UNFOLDED && ' long'}" tabindex="0"><table>
<thead><tr>${columns.map(head)}</tr></thead>
<tbody>\n${body}</tbody></table></div>`;
}

function field(entry: Entry, { align }: Column): Markup {
  const { text, sort, tint } = typeof entry === 'string' ? { text: entry, sort: undefined, tint: undefined } : entry;
  const classes = [align === 'right' && 'number', tint].filter(Boolean).join(' ');
  const order = sort !== undefined && html` data-sort="${Number(sort.toPrecision(8))}"`;
  return html`<td${classes && html` class="${classes}"`}${order}>${text}</td>`;
}
