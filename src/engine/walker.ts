// Plays duels of one against one by walking the fight's flowchart. It draws the same dice as the rules would, in
// the same order, so a walked duel is the very duel that the rules play.

import type { HitPoints } from '../kernel/health.js';
import { type Roll, UNSETTLED } from '../kernel/roll.js';
import { askHitPoints, END, HURT, type Link, type Mark, type Node, ROLL, STOP } from './chart-node.js';
import type { Flowchart } from './flowchart.js';
import { endOf, type Ledger, TIMEOUT } from './ledger.js';
import { MarkBits, NO_BIT } from './marks.js';
import { below, type SeededDice } from './seeded-dice.js';

/** All that happens between one throw and the next, so long as nobody's hp crosses a watched amount. */
class Leap {
  harmA = 0;
  harmB = 0;
  woundsA = 0;
  woundsB = 0;
  rounds = 0;
  rolled = 0;
  missed = 0;
  events = 0;
  visits = 0;
  /** The throw that it lands on, and the leap for each way that this can fall. */
  node!: Node;
  ways = 0;
  next: Leap[] = [];
  links: Link[] = [];
}

/** Too long for any fight, so that the loop's one test catches it. */
const NO_LEAP = new Leap();
NO_LEAP.rounds = 2 ** 29;
/** A leap is given up for a stalemate that throws no dice. */
const LONGEST_LEAP = 64;

export class Walker {
  private readonly marks = new MarkBits();
  private readonly leaps: Leap[] = [];
  /** By node id: a leap that does nothing but land there. */
  private readonly landings: (Leap | undefined)[] = [];
  private readonly maxRounds: number;

  // The duel in hand.
  private rounds = 0;
  private rolled = 0;
  private missed = 0;
  private events = 0;
  private outcome = 0;

  constructor(
    readonly chart: Flowchart,
    private readonly dice: SeededDice,
    private readonly hitPoints: HitPoints,
    private readonly ledger: Ledger,
  ) {
    this.maxRounds = chart.fight.rules.maxRounds;
  }

  /** Plays the duel that the dice are seeded for, and returns its end. */
  play(): number {
    this.rounds = this.rolled = this.missed = this.events = 0;
    for (let node = this.walk(this.chart.start, 0); node !== null; ) node = this.run(node);
    this.marks.count(this.rolled, this.missed, this.events);
    this.ledger.close(this.outcome, this.rounds, this.hitPoints, 1);
    return endOf(this.outcome, this.rounds);
  }

  payOut(): void {
    for (const leap of this.leaps) {
      for (const link of leap.links) link.visits += leap.visits;
      leap.visits = 0;
    }
    this.chart.payOut(this.ledger);
    this.marks.payOut(this.ledger);
  }

  /** The hot loop: leaps from throw to throw until one needs a closer look. */
  private run(from: Node): Node | null {
    const { generator } = this.dice;
    const { left, wounds, start } = this.hitPoints;
    const floorA = this.chart.floorOf(0, from.bands[0]);
    const floorB = this.chart.floorOf(1, from.bands[1]);
    let spareA = left[0] - floorA;
    let spareB = left[1] - floorB;
    let spareRounds = this.maxRounds - this.rounds;
    let woundsA = wounds[0];
    let woundsB = wounds[1];
    let { rolled, missed, events } = this;
    let at = this.landingOn(from);
    let way: number;
    for (;;) {
      way = below(generator.next(), at.ways);
      const leap = at.next[way];
      const a = (spareA - leap.harmA) | 0;
      const b = (spareB - leap.harmB) | 0;
      const rounds = (spareRounds - leap.rounds) | 0;
      if ((a | b | rounds) < 0) break;
      spareA = a;
      spareB = b;
      spareRounds = rounds;
      woundsA = (woundsA + leap.woundsA) | 0;
      woundsB = (woundsB + leap.woundsB) | 0;
      missed |= leap.missed & ~rolled;
      rolled |= leap.rolled;
      events |= leap.events;
      leap.visits++;
      at = leap;
    }
    left[0] = spareA + floorA;
    left[1] = spareB + floorB;
    wounds[0] = Math.min(woundsA, start[0]);
    wounds[1] = Math.min(woundsB, start[1]);
    this.rounds = this.maxRounds - spareRounds;
    this.rolled = rolled;
    this.missed = missed;
    this.events = events;

    const { node } = at;
    const roll = node.roll as Roll;
    const answer = node.answerFor(this.dice.total(roll, way));
    const next = this.walk(node, answer);
    if (next !== null && at.next[way] === NO_LEAP && roll.totals[way] !== UNSETTLED) this.addLeap(at, answer);
    return next;
  }

  /** Node by node, as far as the next throw. Null once the duel is over. */
  private walk(from: Node, firstAnswer: number): Node | null {
    const { chart } = this;
    let node = from;
    let answer = firstAnswer;
    for (;;) {
      const link = chart.follow(node, answer);
      const { marks } = link.tallies;
      link.visits++;
      for (let i = 0; i < marks.length; i++) this.note(marks[i]);
      node = link.to;
      if (node.kind === ROLL) return node;
      if (node.kind === END || (node.startsRound && this.rounds === this.maxRounds)) {
        this.outcome = node.kind === END ? node.outcome : TIMEOUT;
        return null;
      }
      if (node.startsRound) this.rounds++;
      answer = node.kind === STOP ? 0 : askHitPoints(node, this.hitPoints, chart.levels);
    }
  }

  private note(mark: Mark): void {
    const bit = this.marks.bitOf(mark);
    if (bit === NO_BIT) this.ledger.first(mark.slot, mark.success);
    else if (mark.isRoll) {
      if (!mark.success) this.missed |= bit & ~this.rolled;
      this.rolled |= bit;
    } else this.events |= bit;
  }

  private landingOn(node: Node): Leap {
    return this.landings[node.id] ?? this.addLanding(node);
  }

  private addLanding(node: Node): Leap {
    const landing = new Leap();
    landing.node = node;
    landing.ways = (node.roll as Roll).totals.length;
    landing.next = Array.from({ length: landing.ways }, () => NO_LEAP);
    while (this.landings.length < node.id) this.landings.push(undefined);
    this.landings[node.id] = landing;
    return landing;
  }

  /** Sums up the links that follow an answer, if they are all drawn and none asks about hp. */
  private addLeap({ node: from, next }: Leap, answer: number): void {
    let length = 0;
    for (let link = from.links[answer]; link?.to.kind !== ROLL; link = usualLink(link.to)) {
      if (link === undefined || ++length > LONGEST_LEAP) return;
    }
    const leap = new Leap();
    for (let link = from.links[answer]; link !== undefined; link = usualLink(link.to)) {
      if (!this.extend(leap, link)) return;
    }
    const landing = this.landingOn(leap.node);
    leap.ways = landing.ways;
    leap.next = landing.next;
    this.leaps.push(leap);
    const { totals } = from.roll as Roll;
    for (let way = 0; way < totals.length; way++) {
      if (totals[way] !== UNSETTLED && from.answerFor(totals[way]) === answer) next[way] = leap;
    }
  }

  private extend(leap: Leap, link: Link): boolean {
    const { to } = link;
    for (const mark of link.tallies.marks) {
      const bit = this.marks.bitOf(mark);
      if (bit === NO_BIT) return false;
      if (!mark.success) leap.missed |= bit & ~leap.rolled;
      if (mark.isRoll) leap.rolled |= bit;
      else leap.events |= bit;
    }
    if (to.startsRound) leap.rounds++;
    if (to.kind === HURT) {
      leap[to.fighter === 0 ? 'harmA' : 'harmB'] += to.amount + to.subdual;
      leap[to.fighter === 0 ? 'woundsA' : 'woundsB'] += to.amount;
    }
    leap.links.push(link);
    leap.node = to;
    return true;
  }
}

/** The way on when nothing unusual happens. There is none from a throw, or from a question about hp. */
function usualLink(node: Node): Link | undefined {
  if (node.kind === STOP) return node.links[0];
  return node.kind === HURT ? node.links[node.bands[node.fighter]] : undefined;
}
