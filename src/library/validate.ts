import { type Validation, validationOf } from '../analysis/validation.js';
import { loadScenario } from '../scenario/load.js';
import type { ScenarioInput, ScenarioOptions } from './options.js';

export type { Validation };

/** The options of `validate`. */
export type ValidateOptions = ScenarioOptions;

/**
 * Checks a scenario without playing it, and gives each fighter as derived with its chances to hit, hold, escape and
 * score a critical. Rejects with an `InputError` that lists every fault.
 */
export async function validate(scenario: ScenarioInput, options: ValidateOptions = {}): Promise<Validation> {
  return validationOf(loadScenario(scenario, options));
}
