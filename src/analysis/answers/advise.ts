// Which tactic is best: against each foe as written, when the foe chooses too, and at the very most.

import type { Scenario } from '../../scenario/scenario.js';
import type { Advice } from './advice.js';
import { candidatesFor } from './candidates.js';
import { type Corner, OTHER_SIDE, pairingOf } from './corners.js';
import { playGames } from './matrix.js';
import { type Contest, rankedTactics, rankTactics } from './ranking.js';
import { respond, type Search } from './response.js';
import { type Plan, refusals } from './trials.js';

export async function adviseOn(
  plan: Plan,
  corners: readonly Corner[],
  tactics: Scenario['tactics'],
  search: Search,
): Promise<Pick<Advice, 'matchups' | 'warnings'>> {
  const contests = corners.map(({ cell, side, fighter }): Contest => {
    const [me, foe] = [
      { cell, side, name: fighter.name },
      { cell, side: OTHER_SIDE[side] },
    ];
    return { me, mine: candidatesFor(me, tactics), foe, theirs: candidatesFor(foe, tactics) };
  });
  const fields = await rankTactics(plan, contests);
  const { games, trials } = await playGames(plan, contests);
  const responses = await respond(plan, contests, fields, search);
  return {
    matchups: corners.map(({ cell, side }, at) => ({
      ...pairingOf(cell),
      side,
      ranking: rankedTactics(fields[at]),
      game: games[at],
      ...responses[at],
    })),
    warnings: refusals(plan, [...fields.flat().map(({ trial }) => trial), ...trials]),
  };
}
