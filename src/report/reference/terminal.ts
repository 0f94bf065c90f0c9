import { paint, paragraph, type Screen, terminalTable } from '../table.js';
import type { RulesetReference } from './entries.js';
import { MARKS_KEY, type Section, sectionsOf } from './sections.js';

export function referenceText(reference: RulesetReference, screen: Screen = {}): string {
  const heading = (text: string): string => paint(paragraph(bare(text), screen), 'bold', screen);
  return [
    `${heading(`${reference.ruleset}: ${reference.title}`)}\n${paragraph(`${reference.credit} ${MARKS_KEY}`, screen)}`,
    ...sectionsOf(reference).flatMap(({ title, parts }) => [
      heading(title),
      ...parts.map((part) => partText(part, screen)),
    ]),
  ].join('\n\n');
}

function partText(part: Section['parts'][number], screen: Screen): string {
  if (typeof part === 'string') return paragraph(part, screen);
  if ('points' in part) return part.points.map((point) => paragraph(point, screen, '- ')).join('\n');
  const [head, ...rows] = part.table;
  // In a sentence, the marks still tell a name from a word.
  const entries = rows.map((row) => row.map((text, column) => (head[column] === 'Meaning' ? text : bare(text))));
  return terminalTable({ columns: head.map((title) => ({ title })), rows: entries }, screen);
}

function bare(text: string): string {
  return text.replaceAll('`', '');
}
