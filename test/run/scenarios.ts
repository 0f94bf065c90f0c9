// Small scenarios for the tests of running.

const red = { hp: 20, thac0: 20, ac: 9, weapon: { damage: '1d8+1', speed: 0 } };

export const PLAIN = {
  ruleset: 'adnd2e',
  fighters: { Red: red, Slow: { ...red, weapon: { damage: '1d8+1', speed: 10 } } },
};

/** Three matchups under two variants. */
export const VARIED = {
  ruleset: 'adnd2e',
  fighters: { ...PLAIN.fighters, Tough: { ...red, hp: 26 } },
  variants: { plain: {}, keen: { 'fighters.Red.attack_bonus': 1 } },
};

/** Nobody ever strikes, and each of these duels lasts as long as any may. */
export const STALEMATE = {
  ruleset: 'adnd2e',
  max_rounds: 10_000,
  fighters: { Left: { ...red, count: 16, tactic: 'wait' }, Right: { ...red, count: 16, tactic: 'wait' } },
};

/** One matchup at this many points. */
export function sweepOf(points: number, duels: number) {
  return { ...PLAIN, duels, sweep: { 'fighters.Red.hp': `11..${10 + points}` } };
}
