import type { Bout, RulesetName } from '../kernel/bout.js';
import type { Rulebook } from '../kernel/declaration.js';
import type { Fight } from '../kernel/fight.js';
import { type Ruleset, rulebookOf } from '../kernel/ruleset.js';
import { stage } from '../kernel/stage.js';
import { adnd2e } from './adnd2e/index.js';
import { mazesMinotaurs } from './mazes-minotaurs/index.js';

const RULESETS: Record<RulesetName, Ruleset> = { adnd2e, 'mazes-minotaurs': mazesMinotaurs };

export const RULEBOOKS = Object.fromEntries(
  Object.entries(RULESETS).map(([name, ruleset]) => [name, rulebookOf(ruleset)]),
) as Record<RulesetName, Rulebook>;

/** The bout made ready under its ruleset. It still needs dice, hit points and a tally. */
export function fightOf(bout: Bout): Fight {
  return stage(bout, RULESETS[bout.ruleset]);
}
