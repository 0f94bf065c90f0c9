// One counted duel, played again with a narrator.

import type { Bout } from '../kernel/bout.js';
import type { Ending, Winner } from '../kernel/counts.js';
import type { Dice } from '../kernel/dice.js';
import { HitPoints } from '../kernel/health.js';
import { Narrator } from '../kernel/narrator.js';
import type { Faces, Roll } from '../kernel/roll.js';
import { playDuel } from '../kernel/round.js';
import type { StoryLine } from '../kernel/story.js';
import { fightOf } from '../rulesets/index.js';
import { outcomeAt } from './ledger.js';
import { Sampler } from './sampler.js';
import { SeededDice } from './seeded-dice.js';

export interface Story {
  winner: Winner;
  ending: Ending;
  rounds: number;
  lines: StoryLine[];
}

/** Where the dice of a told duel come from: those that open a roll, and any more that it needs. */
export interface Thrower extends Faces {
  open(roll: Roll): Faces;
}

/** Hands each die to the narrator as it falls. */
function tracingDice(thrower: Thrower, narrator: Narrator): Dice {
  const traced = (source: Faces): Faces => ({
    face(sides) {
      const face = source.face(sides);
      narrator.thrown.push({ sides, face });
      return face;
    },
  });
  const cast = (roll: Roll): number => {
    if (roll.handfuls.length > 0) return roll.handfuls.reduce((total, handful) => total + cast(handful), 0);
    return roll.fixed ? roll.min : roll.cast(traced(thrower.open(roll)), traced(thrower));
  };
  return {
    roll(roll) {
      narrator.thrown = [];
      return cast(roll);
    },
  };
}

export function tellWith(bout: Bout, thrower: Thrower): Story {
  const fight = fightOf(bout);
  const hitPoints = new HitPoints(fight.fighters.length);
  const narrator = new Narrator(hitPoints);
  fight.dice = tracingDice(thrower, narrator);
  fight.health = hitPoints;
  fight.story = narrator;
  const rounds = playDuel(fight);
  return { winner: fight.progress.winner, ending: fight.progress.ending, rounds, lines: narrator.lines };
}

export function tell(bout: Bout, seed: string, duel: number): Story {
  const dice = new SeededDice(seed, bout);
  dice.startDuel(duel);
  return tellWith(bout, dice);
}

/** `median` is a typical duel: of the median length, and with the commonest winner and ending of that length. */
export type Wanted = 'median' | 'longest' | 'shortest' | 'a-wins' | 'b-wins' | Ending;

const BLOCK = 4096;

/** The first of the run's duels that is what was asked for, if any is. */
export function findDuel(bout: Bout, seed: string, duels: number, what: Wanted): number | undefined {
  const byLength = what === 'median' || what === 'longest' || what === 'shortest';
  const sampler = new Sampler(bout, seed);
  const ends = new Int32Array(BLOCK);
  const kinds = new Map<number, { first: number; count: number }>();
  for (let from = 0; from < duels; from += BLOCK) {
    const count = Math.min(BLOCK, duels - from);
    sampler.play(from, count, undefined, ends);
    for (let i = 0; i < count; i++) {
      const kind = kinds.get(ends[i]);
      if (kind) {
        kind.count++;
        continue;
      }
      kinds.set(ends[i], { first: from + i, count: 1 });
      const { winner, ending } = outcomeAt(ends[i]);
      if (what === ending || what === `${winner}-wins`) return from + i;
    }
  }
  if (!byLength) return undefined;

  const found = [...kinds].map(([end, kind]) => ({ ...kind, rounds: outcomeAt(end).rounds }));
  found.sort((one, other) => (what === 'longest' ? -1 : 1) * (one.rounds - other.rounds) || one.first - other.first);
  if (what !== 'median') return found[0]?.first;
  let shorter = 0;
  const median = found.find(({ count }) => {
    shorter += count;
    return 2 * shorter >= duels;
  });
  return found.filter(({ rounds }) => rounds === median?.rounds).sort((one, other) => other.count - one.count)[0]
    ?.first;
}
