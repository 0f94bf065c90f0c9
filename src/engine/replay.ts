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
  const hitPoints = new HitPoints(fight);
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
