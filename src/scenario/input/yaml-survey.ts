// Parsing a large file takes seconds and hundreds of megabytes. Counting its words takes a tenth of that time and keeps
// nothing, so a large file is first counted against the limits. The counts never run high; the exact ones come later.

import { CST, Lexer } from 'yaml';
import { LIMITS, spell, TOO_MANY, tooManyCells } from '../limits.js';
import { fold } from '../spelling.js';
import { type Budget, TOO_DEEP, TOO_LONG } from './budget.js';
import type { Source, Spot } from './nodes.js';

/** Below this many characters, parsing is quick whatever they are. */
const LARGE = 100_000;

/** A list or a group of keys that is still open. */
interface Open {
  /** The key whose value it is, as written. */
  key: string;
  /** Where its items start on their lines. Absent between brackets. */
  column?: number;
  dashes?: boolean;
  items: number;
  offset: number;
}

export function surveyYaml(text: string, source: Source, budget: Budget): void {
  if (text.length < LARGE) return;
  const { spent } = budget;
  const survey = new Survey(source, budget);
  for (const lexeme of new Lexer().lex(text)) survey.next(lexeme);
  budget.spent = spent;
}

class Survey {
  private readonly open: Open[] = [];
  private readonly anchors: { name: string; level: number; spent: number }[] = [];
  private readonly sizes = new Map<string, number>();
  private readonly spot: Spot;
  private brackets = 0;
  private lineStart = 0;
  private startsItem = true;
  private isScalar = false;
  private word = '';
  private key = '';

  constructor(
    source: Source,
    private readonly budget: Budget,
  ) {
    this.spot = { source, offset: 0 };
  }

  next(lexeme: string): void {
    const type = this.isScalar ? 'plain' : CST.tokenType(lexeme);
    this.isScalar = type === 'scalar';
    if (type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end') return;
    if (type !== 'space' && type !== 'newline' && type !== 'comment') this.sign(type, lexeme);
    this.spot.offset += lexeme.length;
    if (lexeme.endsWith('\n') && this.brackets === 0) {
      this.lineStart = this.spot.offset;
      this.startsItem = true;
    }
  }

  private sign(type: string | null, lexeme: string): void {
    const { budget, spot, open } = this;
    if (type === 'flow-seq-end' || type === 'flow-map-end') {
      if (this.brackets === 0) {
        budget.spend(1, 0, spot);
        return;
      }
      this.brackets--;
      open.pop();
      this.startsItem = false;
      return;
    }
    if (this.startsItem) this.item(type === 'seq-item-ind');
    this.startsItem = type === 'seq-item-ind' || type === 'comma';
    if (type === 'map-value-ind') this.key = this.word;
    else if (type === 'anchor') this.anchors.push({ name: lexeme.slice(1), level: open.length, spent: budget.spent });
    else if (type === 'alias') budget.spend(this.sizes.get(lexeme.slice(1)) ?? 1, 0, spot);
    else if (type === 'flow-seq-start' || type === 'flow-map-start') {
      budget.spend(1, 0, spot);
      open.push({ key: this.key, items: 0, offset: spot.offset });
      this.brackets++;
      this.startsItem = true;
    } else if (type === 'plain' || type?.endsWith('quoted-scalar')) {
      budget.spend(1, 0, spot);
      if (lexeme.length > 2 * LIMITS.text) budget.problems.stop(spot, TOO_LONG);
      this.word = lexeme;
    }
    // A level can be open twice here: as a line's indent, and as the brackets on that line.
    if (open.length > 2 * LIMITS.depth) budget.problems.stop(spot, TOO_DEEP);
  }

  private item(dashes: boolean): void {
    const { open, anchors, spot, budget } = this;
    if (this.brackets === 0) {
      const column = spot.offset - this.lineStart;
      const ends = (last: Open): boolean =>
        Number(last.column) > column || (last.column === column && last.dashes === true && !dashes);
      while (open.length > 0 && ends(open[open.length - 1])) open.pop();
      const last = open.at(-1);
      if (last?.column !== column || last.dashes !== dashes)
        open.push({ key: this.key, column, dashes, items: 0, offset: spot.offset });
    }
    while (anchors.length > 0 && anchors[anchors.length - 1].level >= open.length) {
      const [{ name, spent }] = anchors.splice(-1);
      this.sizes.set(name, budget.spent - spent);
    }
    const last = open[open.length - 1];
    last.items++;
    this.key = '';
    if (last.items === LIMITS.tacticLines + 1 || last.items === LIMITS.fighters + 1 || last.items > LIMITS.cells) {
      const message = this.tooMany(last.items);
      if (message) budget.problems.stop({ ...spot, offset: last.offset }, message);
    }
  }

  private tooMany(items: number): string | undefined {
    const keys = this.open.map(({ key }) => fold(key.replace(/["']/g, ''))).filter(Boolean);
    const [section] = keys;
    const isTactic = section === 'tactics' ? keys.length === 2 : section === 'fighters' && keys[2] === 'tactic';
    if (isTactic) return TOO_MANY.tacticLines;
    if (section === 'fighters' && keys.length === 1 && items > LIMITS.fighters) return TOO_MANY.fighters;
    if (items <= LIMITS.cells) return undefined;
    if (section === 'sweep' || (keys.length === 1 && /^(matchups|variants)$/.test(section))) return tooManyCells(items);
    return `the limit is ${spell(LIMITS.cells)} items in a list, or keys in a group`;
  }
}
