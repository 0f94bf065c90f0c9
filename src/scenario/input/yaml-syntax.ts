// Parses YAML within the limits, and puts its errors in a designer's words.

import { Composer, CST, type Document, Lexer, Parser, type YAMLError } from 'yaml';
import { LIMITS, TOO_MANY } from '../limits.js';
import type { Problems } from '../problems.js';
import { fold } from '../spelling.js';
import { type Budget, TOO_DEEP } from './budget.js';
import type { Source } from './nodes.js';

const MOST_SYNTAX_ERRORS = 10;

/** Undefined when the syntax is wrong. `from` is where the YAML starts in the source. */
export function parseYaml(source: Source, from: number, budget: Budget): Document.Parsed | undefined {
  const { problems } = budget;
  const text = ' '.repeat(from) + source.text.slice(from);
  countAhead(text, source, budget);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, keepSourceTokens: false });
  // The library makes an Error for each fault, and a file of junk has a million of them.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  let documents: Document.Parsed[];
  try {
    documents = [...composer.compose(tokens(text, source, problems), true, text.length)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  const [document, second] = documents.filter((each) => each.errors.length > 0 || !isBlank(each));
  const before = problems.met;
  if (second) problems.add({ source, offset: second.range[0] }, 'a file holds one scenario; take out this "---"');
  let lastLine = -1;
  for (const error of document?.errors.toSorted((a, b) => a.pos[0] - b.pos[0]) ?? []) {
    const { offset, message } = explain(error, source);
    const { line } = source.place(offset);
    // A fault also upsets the line after it.
    if (line > lastLine + 1) problems.add({ source, offset }, message);
    lastLine = line;
    if (problems.met - before >= MOST_SYNTAX_ERRORS) break;
  }
  return problems.met > before ? undefined : (document ?? documents[0]);
}

function isBlank({ contents }: Document.Parsed): boolean {
  return !contents || contents.range[0] === contents.range[1];
}

/** Counting is many times quicker than parsing, and keeps nothing. */
function countAhead(text: string, source: Source, budget: Budget): void {
  if (text.length < LIMITS.nodes - budget.spent) return;
  const before = budget.spent;
  const spot = { source, offset: 0 };
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme === CST.SCALAR || '[{"\'*'.includes(lexeme[0]) || lexeme === '-') budget.spend(1, 0, spot);
    if (lexeme !== CST.SCALAR && lexeme !== CST.DOCUMENT && lexeme !== CST.FLOW_END) spot.offset += lexeme.length;
  }
  budget.spent = before;
}

/** Watches the parser, so that input past a limit is refused without reading the rest of it. */
function* tokens(text: string, source: Source, problems: Problems): Generator<CST.Token> {
  const parser = new Parser();
  let [count, errors] = [0, 0];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error' && ++errors > MOST_SYNTAX_ERRORS) return;
    }
    const { stack } = parser;
    if (stack.length > LIMITS.depth + 2) problems.stop({ source, offset: parser.offset - 1 }, TOO_DEEP);
    if (++count % 4096 > 0) continue;
    const open = stack.filter((token) => CST.isCollection(token));
    const keys = open.map(({ items }) => items.at(-1)?.key).map((key) => fold(CST.isScalar(key) ? key.source : ''));
    const refuseOver = (depth: number, most: number, message: string): void => {
      const collection = open[depth];
      if (collection?.items.length > most + 1) problems.stop({ source, offset: collection.offset }, message);
    };
    if (keys[0] === 'fighters') refuseOver(1, LIMITS.fighters, TOO_MANY.fighters);
    if (keys[0] === 'fighters' && keys[2] === 'tactic') refuseOver(3, LIMITS.tacticLines, TOO_MANY.tacticLines);
    if (keys[0] === 'tactics') refuseOver(2, LIMITS.tacticLines, TOO_MANY.tacticLines);
  }
  yield* parser.end();
}

function explain({ code, message, pos: [start] }: YAMLError, source: Source): { offset: number; message: string } {
  const offset = Math.min(start, Math.max(0, source.text.trimEnd().length - 1));
  const { source: line, column } = source.place(offset);
  const at = (index: number, cause: string) => ({ offset: offset - column + 1 + index, message: cause });
  const tab = /^ *\t/.exec(line);
  if (tab || code === 'TAB_AS_INDENT') {
    return at(tab ? tab[0].length - 1 : column - 1, 'this line is indented with a tab; YAML needs spaces');
  }
  const tight = /^( *[\p{L}\d][^:#"']{0,200}):\S/u.exec(line);
  if (tight) return at(tight[1].length, 'put a space after this colon');
  const colon = line.indexOf(': ', column - 1);
  if (code === 'BLOCK_AS_IMPLICIT_KEY' && colon >= 0) {
    return at(
      colon,
      'a ": " inside a value starts a new key; put the whole value in quotes, or the key on its own line',
    );
  }
  const cause = (text: string) => ({ offset, message: text });
  if (code === 'BLOCK_AS_IMPLICIT_KEY') {
    return cause('the next line is indented further than this one; keys of one group must line up');
  }
  if (/^Missing closing .*quote/.test(message)) return cause('a quote before this point is never closed');
  if (/^Flow (map|sequence).* end with/.test(message)) {
    return cause(
      `a "${/map/.test(message) ? '{' : '['}" before this point is never closed, or this line needs more indent`,
    );
  }
  if (code === 'BAD_INDENT') return cause('this line is not in line with the others of its group; check its indent');
  if (code === 'MULTILINE_IMPLICIT_KEY' || /^Implicit map keys need/.test(message)) {
    return cause(
      'expected "key: value" here; check for a missing colon, and that the line is indented as its group is',
    );
  }
  if (/^Missing , /.test(message) || code === 'BLOCK_IN_FLOW') return cause('a comma is missing before this');
  if (code === 'BAD_SCALAR_START' || /^Block scalar header/.test(message)) {
    return cause('a value that starts with this sign must be in quotes');
  }
  if (code === 'BAD_DQ_ESCAPE') return cause('a "\\" has a meaning inside double quotes; use single quotes, or "/"');
  return cause(`this is not valid YAML: ${message.slice(0, 200)}`);
}
