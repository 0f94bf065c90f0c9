import { findDuel, tell } from '../../../engine/replay.js';
import type { Scenario } from '../../../scenario/scenario.js';
import { replayCommand } from '../../commands.js';
import { plural } from '../../format.js';
import { consequences, LINE_TINTS, resultText, storyRounds } from '../../story.js';
import { type Study, upTo } from '../../study.js';
import { type Content, html } from '../markup.js';
import { aside, note } from '../parts.js';

const MOST_FIGHTS = 6;
const MOST_SEARCHED = 500;
/** Turns played in search of one fight, so that a stalemate between armies doesn't hold up the report. */
const SEARCH_TURNS = 50_000;
const MOST_LINES = 250;

/** A fight of middling length from each of the first few matchups. */
export function fightSection(study: Study, scenario: Scenario): Content {
  const [first, ...others] = upTo(Math.min(MOST_FIGHTS, study.matchupCount));
  const title = (matchup: number): string => study.cellText(study.at(0, 0, matchup));
  return [
    html`<details open><summary>${title(first)}</summary>${fight(study, scenario, first)}</details>\n`,
    others.map((matchup) => aside(title(matchup), fight(study, scenario, matchup))),
  ];
}

function fight(study: Study, { cells, seed, duels }: Scenario, matchup: number): Content {
  const cell = study.at(0, 0, matchup);
  const { bout } = cells[matchup];
  const affordable = Math.ceil(SEARCH_TURNS / cell.summary.mean_rounds / cell.fighters.length);
  const duel =
    findDuel(bout, seed, Math.min(cell.summary.duels ?? duels, duels, MOST_SEARCHED, affordable), 'median') ?? 0;
  const told = { ...cell, ...tell(bout, seed, duel) };
  const rounds = storyRounds(told.lines.slice(0, MOST_LINES)).map(({ title, lines }) => {
    const follows = consequences(lines);
    const text = lines.map(({ kind, text }, index) => {
      const classes = [LINE_TINTS[kind], follows[index] && 'follows'].filter(Boolean).join(' ');
      return html`<p${classes && html` class="${classes}"`}>${text}</p>\n`;
    });
    return html`<div class="round"><h3>${title}</h3><div>${text}</div></div>\n`;
  });
  const rest = told.lines.length - MOST_LINES;
  return [
    html`<p>Duel ${duel} is of middling length. <strong>${resultText(told)}</strong></p>`,
    rounds,
    rest > 0 && note(`It goes on for ${plural(rest, 'more line')}, which this command tells.`),
    html`<pre>${replayCommand(study, cell, duel)}</pre>`,
  ];
}
