// The arithmetic of a check. A range holds every probability that Chernoff's bound can't rule out. Unlike a normal
// interval it keeps its promise for rare events, and most of the shares that a check compares are rare.

import type { BaselineCell } from './baseline.js';
import type { Estimate } from './findings.js';

export const DEFAULT_TOLERANCE = 0.005;

/** The most that a scenario's check may fail by chance alone. */
const FALSE_ALARM = 0.001;

/** A check that can't be trusted to see a change this large has too few duels. */
const COARSEST = 0.03;

/** What the rounding of stored exact odds can add up to. */
export const EXACT_SLACK = 1e-8;

export type Sample = Pick<BaselineCell, 'duels' | 'cut_off'>;

/** How much evidence rules a probability out. Each share can err at either end, in the baseline or in the check. */
export function levelFor(shares: number): number {
  return Math.log((4 * shares) / FALSE_ALARM);
}

/** The duels of a cell; exact odds are the counts of one. */
export function totalOf({ duels }: Sample): number {
  return duels === 'exact' ? 1 : duels;
}

/** The share `part` of `whole`, with its range. */
export function estimate(part: number, whole: number, sample: Sample, level: number): Estimate {
  const value = Math.min(1, part / whole);
  if (sample.duels === 'exact') return { value, low: value, high: value };
  return { value, low: edge(value, 0, level / whole), high: edge(value, 1, level / whole) };
}

/** Going from `share` towards `end`, the last probability whose divergence is within the allowance. */
function edge(share: number, end: 0 | 1, allowance: number): number {
  let [inside, outside]: number[] = [share, end];
  for (let step = 0; step < 60 && inside !== outside; step++) {
    const middle = (inside + outside) / 2;
    if (divergence(share, middle) <= allowance) inside = middle;
    else outside = middle;
  }
  return outside;
}

/** Kullback and Leibler's, of two coins. `log1p` keeps it true for the narrow ranges of very many duels. */
function divergence(q: number, p: number): number {
  return (q > 0 ? q * Math.log1p((q - p) / p) : 0) + (q < 1 ? (1 - q) * Math.log1p((p - q) / (1 - p)) : 0);
}

/** On this scale a share is as noisy near 0% as near 50%, where 0.01 is one percentage point. */
export function angle(share: number): number {
  return Math.asin(Math.sqrt(Math.min(1, Math.max(0, share))));
}

/** The smallest change, on that scale, that a check of so many duels sees 99 times in 100. */
export function sensitivity(before: Sample, after: Sample, level: number, tolerance: number): number {
  const [one, other] = [before, after].map(({ duels }) => (duels === 'exact' ? 0 : 1 / duels));
  return tolerance + Math.sqrt(level / 2) * (Math.sqrt(one) + Math.sqrt(other)) + 1.17 * Math.sqrt(one + other);
}

/** No count of duels sees less than the tolerance, so a very wide one gets the usual room for noise on top. */
export function coarsestFor(tolerance: number): number {
  return tolerance < COARSEST ? COARSEST : tolerance + COARSEST - DEFAULT_TOLERANCE;
}

/** The least round number of duels that is enough, given the sensitivity at each. */
export function duelsNeeded(sensitivityAt: (sample: Sample) => number, tolerance: number): number {
  let duels = 100;
  while (duels < Number.MAX_SAFE_INTEGER && sensitivityAt({ duels }) > coarsestFor(tolerance)) {
    duels += 10 ** (String(duels).length - 2);
  }
  return duels;
}
