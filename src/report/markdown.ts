// A summary to paste in a forum or a pull request.

import type { Scenario } from '../scenario/scenario.js';
import { digest } from './digest.js';
import { escapeMarkdown } from './escape.js';
import { findings } from './findings/index.js';
import { listed, plural } from './format.js';
import { houseRules, NONE } from './house-rules.js';
import type { Study } from './study.js';
import { markdownTable } from './table.js';
import { oddsTable, standingsTable } from './tables.js';
import { quoted, runText, tableKey } from './words.js';

const MOST_LISTED = 12;
const LONGEST_VALUE = 80;

export function markdownReport(study: Study, scenario: Scenario): string {
  const { results } = study;
  const { lead, odds, changes } = findings(study);
  const { groups, omission } = digest(study);
  const cells = groups.flatMap((group) => group.cells);
  const warnings = results.warnings.slice(0, MOST_LISTED);
  const more = results.warnings.length - warnings.length;
  const sides = study.isRoundRobin ? study.ranking().length : 0;
  const blocks = [
    `## ${escapeMarkdown(results.title)}`,
    `**${escapeMarkdown(lead)}**`,
    bullets([...odds, ...changes]),
    markdownTable(oddsTable(study, cells, true)),
    escapeMarkdown([...tableKey(study.variants[0], cells), omission ?? ''].join(' ').trim()),
    sides > 0 &&
      section(
        sides > MOST_LISTED ? `The first ${MOST_LISTED} by mean score` : 'Mean score',
        markdownTable(standingsTable(study, MOST_LISTED)),
      ),
    section('Rules that differ', bullets(ruleLines(study, scenario))),
    section('Warnings', bullets(more ? [...warnings, `And ${plural(more, 'more warning')}.`] : warnings)),
    `*${escapeMarkdown(`duelsim ${results.version} · ${runText(results)}`)}*`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function section(title: string, body: string): string {
  return body && `### ${title}\n\n${body}`;
}

function bullets(texts: readonly string[]): string {
  return texts.map((text) => `- ${escapeMarkdown(text)}`).join('\n');
}

function ruleLines(study: Study, scenario: Scenario): string[] {
  return houseRules(study, scenario, MOST_LISTED).flatMap((differences, variant) => {
    if (!differences.length) return [];
    const rules = differences.map(({ rule, value, instead }) =>
      value.length > LONGEST_VALUE ? rule : `${rule} = ${value}${instead === NONE ? '' : ` (not ${instead})`}`,
    );
    const whose = study.variants.length > 1 ? `${quoted(study.variants[variant])}: ` : '';
    return `${whose}${listed(rules, MOST_LISTED)}`;
  });
}
