import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { checkBout } from '../../src/scenario/check-bout.js';
import { bouts, MAZES, PAIR } from './support.js';

describe('a bout from a queue', () => {
  test.each([
    `${PAIR}matchups: [{ a: [Red, Red], b: Red }]`,
    `${MAZES}rules: { better-hold.critical: none }`,
    `${MAZES}rules: { better-hold.critical: { margin: none, natural: 20 } }`,
    `${PAIR}  X: { tactic: sap if foe.weapon == katana }\nvariants: { one: , two: { weapons.katana: { damage: 1d10, speed: 4 } } }`,
  ])('comes through unchanged: %j', (text) => {
    for (const bout of bouts(text)) expect(checkBout(JSON.parse(JSON.stringify(bout)))).toStrictEqual(bout);
  });

  const side = (fighter: object) => ({
    a: { name: 'A', fighters: [{ name: 'A', count: 1, keys: {}, tactic: [], ...fighter }] },
  });

  test.each([
    { ruleset: 'constructor' },
    { max_rounds: 1e9 },
    { distance: undefined },
    { include: 'other.yaml' },
    { rules: { 'sap.atack': 1 } },
    { a: { name: 'A', fighters: [] } },
    side({ count: 17 }),
    side({ keys: { extends: 'b0' } }),
    side({ keys: { hp: '1000d6' } }),
    side({ tactic: [{ action: 'kick' }] }),
    { triggers: [{ name: 't', when: 'hit', table: 'gone' }] },
  ])('is refused with %j', (change) => {
    expect(() => checkBout({ ...bouts(PAIR)[0], ...change })).toThrow(InputError);
  });

  test.each([null, 'arena.yaml', []])('is refused when it is %j', (data) => {
    expect(() => checkBout(data)).toThrow('must be an object');
  });
});
