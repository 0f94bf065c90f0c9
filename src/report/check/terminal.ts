import type { Findings } from '../../analysis/check/findings.js';
import { plainText } from '../escape.js';
import { plural } from '../format.js';
import { paint, paragraph, type Screen, terminalTable } from '../table.js';
import { movesTable, outline, type Part } from './outline.js';
import { headline, methodText, statusOf, subjectText } from './words.js';

const MOST_CELLS = 4;
const TINTS = { PASS: 'green', WARN: 'b', FAIL: 'red' } as const;

/** With no final newline. */
export function checkText(findings: Findings, screen: Screen = {}): string {
  const status = statusOf(findings);
  const indent = ' '.repeat(status.length + 1);
  const head = paragraph(`${subjectText(findings)}: ${headline(findings)}`, screen, indent).slice(indent.length);
  const method = paint(paragraph(methodText(findings), screen, indent), 'dim', screen);
  const parts = outline(findings, MOST_CELLS).map((part) => partText(part, screen));
  return [`${paint(status, TINTS[status], screen)} ${head}\n${method}`, ...parts].join('\n\n');
}

function partText(part: Part, screen: Screen): string {
  switch (part.kind) {
    case 'list':
      return [paragraph(part.lead, screen), ...part.items.map((item) => paragraph(item, screen, '  - '))].join('\n');
    case 'moves':
      return (
        terminalTable(movesTable(part.shown), screen) + (part.omission ? `\n\n${paragraph(part.omission, screen)}` : '')
      );
    case 'advice':
      // A command is never wrapped, so that it can be pasted.
      return (
        paragraph(part.text, screen) + (part.command ? `\n  ${paint(plainText(part.command), 'bold', screen)}` : '')
      );
  }
}

/** `2 of 17 scenarios failed.` */
export function tallyText(all: readonly Findings[]): string {
  const [failed, warned] = ['FAIL', 'WARN'].map((status) => all.filter((each) => statusOf(each) === status).length);
  const scenarios = plural(all.length, 'scenario');
  if (failed > 0) return `${failed} of ${scenarios} failed.`;
  return `${scenarios} passed${warned > 0 ? `, ${warned} with a warning` : ''}.`;
}
