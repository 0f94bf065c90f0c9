import type { Bout } from '../kernel/bout.js';
import type { Counts } from '../kernel/counts.js';
import type { Fight } from '../kernel/fight.js';
import { HitPoints } from '../kernel/health.js';
import { playDuel } from '../kernel/round.js';
import { fightOf } from '../rulesets/index.js';
import { endOf, Ledger, outcomeOf, winnerOf } from './ledger.js';
import { SeededDice } from './seeded-dice.js';

export class Sampler {
  private readonly fight: Fight;
  private readonly dice: SeededDice;
  private readonly hitPoints: HitPoints;
  private readonly ledger: Ledger;

  constructor(bout: Bout, seed: string) {
    this.fight = fightOf(bout);
    this.dice = new SeededDice(seed, bout);
    this.hitPoints = new HitPoints(this.fight.fighters.length);
    this.ledger = new Ledger(this.fight);
    this.fight.dice = this.dice;
    this.fight.health = this.hitPoints;
    this.fight.score.tally = this.ledger;
  }

  play(from: number, count: number, winners?: Uint8Array, ends?: Int32Array): Counts {
    const { fight, dice, ledger, hitPoints } = this;
    for (let i = 0; i < count; i++) {
      dice.startDuel(from + i);
      const rounds = playDuel(fight);
      const outcome = outcomeOf(fight.progress.winner, fight.progress.ending);
      ledger.close(outcome, rounds, hitPoints, 1);
      if (winners) winners[i] = winnerOf(outcome);
      if (ends) ends[i] = endOf(outcome, rounds);
    }
    return ledger.takeCounts(count);
  }
}
