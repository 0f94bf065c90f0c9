// For a job summary or a comment on a pull request.

import type { Findings } from '../../analysis/check/findings.js';
import { escapeMarkdown, markdownCode } from '../escape.js';
import { plural } from '../format.js';
import { markdownTable } from '../table.js';
import { movesTable, outline, type Part } from './outline.js';
import { tallyText } from './terminal.js';
import { headline, methodText, statusOf, subjectText } from './words.js';

const MOST_CELLS = 10;
/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST = 60_000;
const MARKS = { FAIL: '❌', WARN: '⚠️', PASS: '✅' };

export function markdownText(all: readonly Findings[]): string {
  const ordered = Object.keys(MARKS).flatMap((status) => all.filter((findings) => statusOf(findings) === status));
  const blocks = [`## Odds check: ${tallyText(all).replace(/\.$/, '')}`];
  let length = 0;
  for (const [index, findings] of ordered.entries()) {
    const head = `${MARKS[statusOf(findings)]} **${escapeMarkdown(subjectText(findings))}**: ${headline(findings)}`;
    const parts = outline(findings, MOST_CELLS).flatMap(partBlocks);
    const whole = [head, ...parts, `_${escapeMarkdown(methodText(findings))}_`].join('\n\n');
    const block = parts.length > 0 || all.length === 1 ? whole : head;
    const fitting = [block, head].find((text) => length + text.length <= LONGEST);
    blocks.push(fitting ?? `And ${plural(ordered.length - index, 'more scenario')}.`);
    if (fitting === undefined) break;
    length += fitting.length + 2;
  }
  return `${blocks.join('\n\n')}\n`;
}

function partBlocks(part: Part): string[] {
  switch (part.kind) {
    case 'list':
      return [escapeMarkdown(part.lead), part.items.map((item) => `- ${escapeMarkdown(item)}`).join('\n')].filter(
        Boolean,
      );
    case 'moves':
      return [
        ...part.shown.flatMap((each) => [`#### ${escapeMarkdown(each.heading)}`, markdownTable(movesTable([each]))]),
        ...(part.omission ? [part.omission] : []),
      ];
    case 'advice':
      return [escapeMarkdown(part.text), ...(part.command ? [markdownCode(part.command, 'sh')] : [])];
  }
}

export function markdownOfError(message: string): string {
  return `## Odds check: it could not be made\n\n${markdownCode(message.slice(0, LONGEST))}\n`;
}
