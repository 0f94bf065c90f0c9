// A bout that comes from elsewhere, such as a queue, is written as a scenario of one cell and read like any other.

import { InputError } from '../errors.js';
import type { Bout, RulesetName, SideSpec } from '../kernel/bout.js';
import { quote } from '../notation/text.js';
import { RULEBOOKS } from '../rulesets/index.js';
import { loadExcerpt } from './load.js';

type Data = Record<string, unknown>;

const BOUT_KEYS = [
  'ruleset',
  'max_rounds',
  'distance',
  'a',
  'b',
  'rules',
  'criticals',
  'actions',
  'tables',
  'triggers',
];

/** The bout in canonical form, sharing nothing with `data`. Throws an `InputError` if it is no valid bout. */
export function checkBout(data: unknown): Bout {
  const bout = object(data, 'the bout', BOUT_KEYS);
  const book = Object.values(RULEBOOKS).find(({ name }) => name === bout.ruleset) ?? fail('its ruleset is unknown');
  const fighters = new Map<string, Data>();
  const [a, b] = ['a', 'b'].map((key) => {
    const side = object(bout[key], `side ${key}`, ['name', 'fighters']);
    // Two fighters may have one name, so each goes by its place until it has been read.
    const members = array(side.fighters, `side ${key}`).map((item, index) => {
      const { name, count, keys, tactic } = object(item, 'a fighter', ['name', 'count', 'keys', 'tactic']);
      const own = object(keys, "a fighter's keys");
      const unknown = Object.keys(own).find((each) => !Object.hasOwn(book.fighterKeys, each));
      if (unknown !== undefined) fail(`a fighter has the unknown key ${quote(unknown)}`);
      fighters.set(`${key}${index}`, { ...own, count, tactic: array(tactic, 'a tactic') });
      return { place: `${key}${index}`, name: text(name) };
    });
    return { name: text(side.name), members };
  });
  const criticals = Object.entries(object(bout.criticals, 'criticals')).map(([action, critical]) => [
    `${action}.critical`,
    wholeCritical(object(critical, 'a critical'), book.name, action),
  ]);
  const [cell] = loadExcerpt({
    ruleset: book.name,
    max_rounds: bout.max_rounds,
    distance: bout.distance,
    rules: { ...object(bout.rules, 'rules'), ...Object.fromEntries(criticals) },
    actions: byName(bout.actions, 'actions'),
    tables: byName(bout.tables, 'tables'),
    triggers: byName(bout.triggers, 'triggers'),
    fighters,
    matchups: [{ a: a.members.map(({ place }) => place), b: b.members.map(({ place }) => place) }],
  }).cells;
  const named = ({ fighters: read }: SideSpec, { name, members }: typeof a): SideSpec => ({
    name,
    fighters: read.map((fighter, index) => ({ ...fighter, name: members[index].name })),
  });
  return { ...cell.bout, a: named(cell.bout.a, a), b: named(cell.bout.b, b) };
}

/** A bout's critical is whole, so nothing of the ruleset's own may be merged into it again. */
function wholeCritical(critical: Data, ruleset: RulesetName, action: string): Data | 'none' {
  if (Object.keys(critical).length === 0) return 'none';
  const shipped = RULEBOOKS[ruleset].actions.find(({ name }) => name === action)?.critical ?? {};
  return { ...Object.fromEntries(Object.keys(shipped).map((key) => [key, 'none'])), ...critical };
}

function byName(data: unknown, what: string): Data[] {
  return array(data, what).map((item) => {
    const { name, ...keys } = object(item, `one of its ${what}`);
    return { [text(name)]: keys };
  });
}

function object(data: unknown, what: string, keys?: string[]): Data {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return fail(`${what} must be an object`);
  const wrong = keys && (Object.keys(data).length !== keys.length || keys.some((key) => (data as Data)[key] == null));
  return wrong ? fail(`${what} must have just the keys ${keys.join(', ')}`) : (data as Data);
}

function array(data: unknown, what: string): unknown[] {
  return Array.isArray(data) ? data : fail(`${what} must be a list`);
}

function text(data: unknown): string {
  return typeof data === 'string' && data !== '' ? data : fail('a name must be text');
}

function fail(cause: string): never {
  throw new InputError(`this is not a valid bout: ${cause}`);
}
