// When to stop. Looking only at fixed counts makes the answer the same however the duels were shared out.

const FIRST_LOOK = 4096;
const LOOK_GROWTH = 1.25;

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** The count of duels at which to look next. */
export function nextLook(duels: number): number {
  return Math.max(1, Math.ceil((duels * LOOK_GROWTH) / FIRST_LOOK)) * FIRST_LOOK;
}

/** The 95% Wilson interval of a rate. It reaches 0 or 1 only where the rate does. */
export function wilson(count: number, duels: number): { low: number; high: number } {
  const weight = duels + Z95 ** 2;
  const centre = (count + Z95 ** 2 / 2) / weight;
  const reach = (Z95 * Math.sqrt((count * (duels - count)) / duels + Z95 ** 2 / 4)) / weight;
  return { low: count === 0 ? 0 : centre - reach, high: count === duels ? 1 : centre + reach };
}

/** How far the interval of a rate reaches on its longer side. */
export function margin(count: number, duels: number): number {
  const { low, high } = wilson(count, duels);
  return Math.max(count / duels - low, high - count / duels);
}

/** The duels after which the margin of any rate is within the precision. An even rate needs the most. */
export function duelsFor(precision: number): number {
  return Math.max(FIRST_LOOK, Math.ceil((Z95 / (2 * precision)) ** 2));
}

/** The look at which a margin, seen after some duels, should have shrunk to the precision. */
export function likelyStop(seen: number, duels: number, precision: number): number {
  const needed = duels * (seen / precision) ** 2;
  let look = nextLook(duels);
  while (look < needed) look = nextLook(look);
  return look;
}
