// Small pieces that the sections of a report share.

import { count } from '../format.js';
import { type Content, html, type Markup } from './markup.js';

export function note(text: Content): Markup {
  return html`<p class="note">${text}</p>\n`;
}

export function bullets(texts: readonly Content[]): Content {
  return texts.length > 0 && html`<ul>${texts.map((text) => html`<li>${text}</li>\n`)}</ul>\n`;
}

/** Text in which backticks mark code. */
export function withCode(text: string): Content {
  return text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

/** Shut until it is clicked, and left out of print. */
export function aside(title: string, body: Content): Markup {
  return html`<details class="screen"><summary>${title}</summary>\n${body}</details>\n`;
}

/** Says so when only some are shown. `which` finishes "Showing 300 of 10,000". */
export function someOf(shown: number, total: number, which: string): Content {
  return shown < total && note(`Showing ${count(shown)} of ${count(total)} ${which}`);
}
