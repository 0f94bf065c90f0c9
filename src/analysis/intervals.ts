export { wilson } from '../run/precision.js';

/** A difference from a reference, with its 95% interval. */
export interface Difference {
  change: number;
  low: number;
  high: number;
}

/** What a win for a, a win for b and a draw are worth to each measure. */
const WORTH = { a_win: [1, 0, 0], a_score: [1, 0, 0.5] } as const;

/**
 * How a measure of side a differs between two cells that met the same dice, from their joint table of winners.
 * One imagined duel gained and one lost keep the interval honest when few duels differ (Bonett and Price).
 */
export function pairedChange(joint: readonly (readonly number[])[], measure: keyof typeof WORTH): Difference {
  const worth = WORTH[measure];
  let [duels, sum, squares] = [0, 0, 0];
  joint.forEach((row, before) => {
    row.forEach((count, after) => {
      const gain = worth[after] - worth[before];
      duels += count;
      sum += count * gain;
      squares += count * gain ** 2;
    });
  });
  const padded = duels + 2;
  const reach = (1.96 * Math.sqrt(squares + 2 - sum ** 2 / padded)) / padded;
  return { change: sum / duels, low: Math.max(-1, sum / padded - reach), high: Math.min(1, sum / padded + reach) };
}
