import { InputError } from '../errors.js';
import type { RulesetName } from '../kernel/bout.js';
import { quote } from '../notation/text.js';
import { RULEBOOKS } from '../rulesets/index.js';
import { RULESET_ALIASES } from '../scenario/forms/document.js';
import { Names, suggest } from '../scenario/spelling.js';

const RULESETS = new Names(Object.keys(RULEBOOKS), RULESET_ALIASES);

/** A ruleset's name, typed in any of the ways that a scenario file takes. */
export function readRuleset(typed: string): RulesetName {
  if (!typed) throw new InputError(`Name a ruleset: ${RULESETS.all.join(' or ')}`);
  const name = RULESETS.find(typed);
  if (name === undefined) throw new InputError(`There is no ruleset ${quote(typed)}${suggest(typed, RULESETS.all)}`);
  return name as RulesetName;
}
