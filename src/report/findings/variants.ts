// What each variant changed, and whether that is more than noise.

import type { CellResult, Change } from '../../analysis/results.js';
import { count, decimal, margin, plural } from '../format.js';
import { best, changeSize, greatest, type Study, upTo } from '../study.js';
import { beyondNoise, changePoints, isExact, isNamed, outcome, quoted, ROUNDING, sideName } from '../words.js';
import { favourite, scoreNoise } from './matchups.js';

const MOST_TOLD = 8;
const Z = 1.96;

interface Pair {
  before: CellResult;
  after: CellResult;
  change: Change;
}

export function variantFindings(study: Study): string[] {
  const later = upTo(study.variants.length).filter((variant) => variant > 0 && study.at(variant, 0, 0).change);
  const told = greatest(later, MOST_TOLD, (variant) => changeSize(best(study.under(variant), changeSize)));
  const reference = study.under(0);
  const sentences = told.map((variant) => {
    const pairs = study
      .under(variant)
      .flatMap((after, index) => (after.change ? [{ before: reference[index], after, change: after.change }] : []));
    return `${quoted(study.variants[variant])} ${effect(study, pairs)}${newLeader(study, variant)}${pace(study, pairs)}`;
  });
  const rest = later.length - told.length;
  return rest ? [...sentences, `${plural(rest, 'more variant')} moved the odds less; see changes.csv.`] : sentences;
}

/** One interval in twenty misses zero by luck, so among many a change must be larger to count. */
function isSure({ change_low, change_high }: Change, among: number): boolean {
  const widening = Math.sqrt(Z * Z + 2 * Math.log(among)) / Z;
  return Math.abs(change_low + change_high) > (change_high - change_low) * widening + ROUNDING;
}

function effect(study: Study, pairs: Pair[]): string {
  const sure = pairs.filter(({ change }) => isSure(change, pairs.length));
  const exact = isExact(pairs.map(({ after }) => after));
  const largest = best(sure.length ? sure : pairs, ({ after }) => changeSize(after));
  if (changeSize(largest.after) < ROUNDING) {
    return pairs.length > 1
      ? 'leaves every win rate of side a as it was.'
      : `leaves ${sideName(largest.after, 'a')}'s win rate as it was.`;
  }
  if (!sure.length) {
    const gap = pairs.length > 1 ? 'the largest change' : 'the change';
    return `makes no clear difference: ${gap}, ${size(largest.change)}, could be noise.`;
  }
  if (pairs.length === 1)
    return `${move(study, largest)}.${exact ? '' : ' That is more than noise.'}${turned(study, pairs)}`;
  const moved = pairs.filter(({ change }) => beyondNoise(change)).length;
  const share = `${moved === pairs.length ? 'all' : `${count(moved)} of the`} ${count(pairs.length)}`;
  const scope = `${share} ${study.isSweep ? (study.matchupCount > 1 ? 'results' : 'sweep points') : 'matchups'}${exact ? '' : ' by more than noise'}`;
  return `changes ${scope}${moved > 1 ? '. Most of all, it' : ': it'} ${move(study, largest)}.${turned(study, pairs)}`;
}

function size({ a_win_change, change_low, change_high }: Change): string {
  const interval = change_low === change_high ? '' : ` ${margin(change_low, change_high)}`;
  return `${changePoints(a_win_change)}${interval} points`;
}

function place(study: Study, cell: CellResult): string {
  const where = isNamed(cell) ? `in ${quoted(cell.matchup)}` : `against ${sideName(cell, 'b')}`;
  return study.isSweep ? `${where} at ${study.pointText(cell)}` : where;
}

function move(study: Study, { before, after, change }: Pair): string {
  const verb = change.a_win_change > 0 ? 'raises' : 'lowers';
  const [from, to] = [outcome(before.summary, 'a'), outcome(after.summary, 'a')];
  return `${verb} ${sideName(after, 'a')}'s win rate ${place(study, after)} from ${from} to ${to} (${size(change)})`;
}

function turned(study: Study, pairs: Pair[]): string {
  const flipped = pairs.filter(({ before, after }) => {
    const [was, now] = [favourite(before), favourite(after)];
    return was && now && was !== now;
  });
  if (!flipped.length) return '';
  if (pairs.length === 1) return ' The other side is now favoured.';
  return ` The favourite changes in ${flipped.length > 1 || study.isSweep ? `${count(flipped.length)} of them` : flipped[0].after.matchup}.`;
}

function newLeader(study: Study, variant: number): string {
  if (study.isSweep || !study.isRoundRobin) return '';
  const [[{ side }], ranking] = [study.ranking(), study.ranking(variant)];
  const place = ranking.findIndex((row) => row.side === side);
  if (ranking[0].mean_score - ranking[place].mean_score <= scoreNoise(study)) return '';
  return ` ${side} no longer ranks first: ${ranking[0].side} does.`;
}

/** A rule can leave the odds alone and still slow the game down. */
function pace(study: Study, pairs: Pair[]): string {
  const { before, after, change } = best(pairs, (pair) => Math.abs(pair.change.mean_rounds_change));
  const noise = 4 * Math.hypot(before.summary.mean_rounds_se, after.summary.mean_rounds_se);
  const rounds = change.mean_rounds_change;
  if (Math.abs(rounds) < Math.max(noise, 0.1 * before.summary.mean_rounds, 0.1)) return '';
  const fight =
    (study.matchupCount > 1 ? after.matchup : 'A fight') + (study.isSweep ? ` at ${study.pointText(after)}` : '');
  return ` ${fight} ends ${decimal(Math.abs(rounds))} rounds ${rounds > 0 ? 'later' : 'sooner'} on average.`;
}
