// What a run found, in plain sentences drawn from its numbers.

import type { Study } from '../study.js';
import { quoted } from '../words.js';
import { matchupFindings } from './matchups.js';
import { sweepFindings } from './sweep.js';
import { variantFindings } from './variants.js';

export interface Findings {
  /** The one thing to know. */
  lead: string;
  /** More about the first variant. */
  odds: string[];
  /** What the later variants changed. */
  changes: string[];
}

export function findings(study: Study): Findings {
  const [first, ...odds] = study.isSweep ? sweepFindings(study) : matchupFindings(study);
  const lead = study.variants.length > 1 ? `Under ${quoted(study.variants[0])}: ${first}` : first;
  return { lead, odds, changes: variantFindings(study) };
}
