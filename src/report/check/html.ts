import type { CellCheck, Findings, Odds } from '../../analysis/check/findings.js';
import { VERDICTS } from '../../analysis/check/findings.js';
import { type Chart, NARROW } from '../charts/theme.js';
import { count, decimal, percent } from '../format.js';
import { type Content, html } from '../html/markup.js';
import { figure, page, type Section } from '../html/page.js';
import { bullets, note } from '../html/parts.js';
import { htmlTable } from '../html/table.js';
import type { Entry, Table } from '../table.js';
import { checkCharts } from './charts.js';
import { movesTable, outline, type Part } from './outline.js';
import { boundText, cellText, foundText, headline, methodText, statusOf, subjectText } from './words.js';

const MOST_CELLS = 100;
const MOST_ROWS = 1000;
const STATUS = { FAIL: ['red', 'Failed'], WARN: ['b', 'Passed with a warning'], PASS: ['green', 'Passed'] };

/** `charts` are those of the findings, drawn wide. */
export async function checkPage(findings: Findings, charts: readonly Chart[]): Promise<string> {
  const [tint, status] = STATUS[statusOf(findings)];
  const parts = outline(findings, MOST_CELLS);
  const narrow = checkCharts(findings, NARROW);
  const figures = await Promise.all(charts.map((chart, index) => figure(chart, narrow[index])));
  const sections: Section[] = [
    {
      title: 'Verdict',
      body: [
        html`<p class="lead"><span class="${tint}">${status}:</span> ${headline(findings)}.</p>`,
        parts.filter(({ kind }) => kind !== 'moves').map(partMarkup),
        findings.warnings.map((warning) => html`<p class="warning">${warning}</p>`),
      ],
    },
    { title: 'Before and after', body: figures },
    { title: 'What moved', body: parts.filter(({ kind }) => kind === 'moves').map(partMarkup) },
    { title: 'Expectations', body: listing(expectationsTable(findings)) },
    { title: 'Every cell', body: listing(cellsTable(findings)) },
  ];
  return page({
    title: `Check: ${findings.title}`,
    subtitle: `${findings.file ? `${subjectText(findings)}. ` : ''}${methodText(findings)}`,
    sections: sections.filter(({ body }) => [body].flat().length > 0),
    footer: `Made by duelsim ${findings.version}.`,
  });
}

function partMarkup(part: Part): Content {
  switch (part.kind) {
    case 'list':
      return html`<p>${part.lead}</p>${bullets(part.items)}`;
    case 'moves':
      return [
        part.shown.map((each) => html`<h3>${each.heading}</h3>${htmlTable(movesTable([each]))}`),
        part.omission && note(part.omission),
      ];
    case 'advice':
      return html`<p>${part.text}</p>${part.command && html`<pre>${part.command}</pre>`}`;
  }
}

function listing({ columns, rows }: Table): Content[] {
  if (rows.length === 0) return [];
  const omitted = `Showing ${count(MOST_ROWS)} of ${count(rows.length)}, the worst first. check.json has them all.`;
  return [htmlTable({ columns, rows: rows.slice(0, MOST_ROWS) }), rows.length > MOST_ROWS && note(omitted)];
}

function worstFirst({ cells }: Findings): CellCheck[] {
  return cells.toSorted((one, other) => VERDICTS.indexOf(one.verdict) - VERDICTS.indexOf(other.verdict));
}

function tinted(text: string): Entry {
  return {
    text,
    tint: ['ok', 'met'].includes(text) ? 'green' : ['too few duels', 'borderline'].includes(text) ? 'b' : 'red',
  };
}

function expectationsTable(findings: Findings): Table {
  return {
    columns: [
      { title: 'Cell' },
      { title: 'Measure' },
      { title: 'Expected' },
      { title: 'Found (its range)' },
      { title: 'Outcome' },
    ],
    rows: worstFirst(findings).flatMap((cell) =>
      cell.expectations.map((bound) => [
        cellText(cell),
        bound.measure,
        boundText(bound),
        { text: foundText(cell, bound), sort: bound.value },
        tinted(bound.outcome),
      ]),
    ),
  };
}

function cellsTable(findings: Findings): Table {
  const measures = { a_win_rate: 'Side a wins', b_win_rate: 'Side b wins', mean_rounds: 'Mean rounds' };
  const entry = ({ before, after }: CellCheck, key: keyof typeof measures): Entry => {
    const text = (odds: Odds): string =>
      key === 'mean_rounds' ? decimal(odds[key], 2) : percent(odds[key], odds.duels);
    return { text: `${before ? `${text(before)} → ` : ''}${text(after)}`, sort: after[key] - (before?.[key] ?? 0) };
  };
  return {
    columns: [
      { title: 'Cell' },
      { title: 'Verdict' },
      ...Object.values(measures).map((title) => ({ title, align: 'right' as const })),
    ],
    rows: worstFirst(findings).map((cell) => [
      cellText(cell),
      tinted(cell.odds === 'new' ? 'new' : cell.verdict),
      ...Object.keys(measures).map((key) => entry(cell, key as keyof typeof measures)),
    ]),
  };
}
