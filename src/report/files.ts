import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { breathe } from './breathe.js';
import { csvFiles, jsonFile } from './data-files.js';
import type { Format, ReportFile } from './formats.js';
import { Study } from './study.js';

/** The files of a run. `scenario.cells` and `results.cells` are in the same order. */
export async function reportFiles(
  results: Results,
  _scenario: Scenario,
  formats: readonly Format[],
  signal?: AbortSignal,
): Promise<ReportFile[]> {
  const wanted = (...any: Format[]): boolean => any.some((format) => formats.includes(format));
  const study = new Study(results);
  const files: ReportFile[] = [];
  if (wanted('csv')) files.push(...(await csvFiles(results, signal)));
  if (wanted('json')) files.push(await jsonFile(results, signal));
  if (wanted('vega', 'svg', 'png', 'html')) {
    const [{ runCharts }, { chartFiles }, { WIDE }] = await Promise.all([
      import('./charts/index.js'),
      import('./charts/render.js'),
      import('./charts/theme.js'),
    ]);
    for (const chart of runCharts(study, WIDE)) {
      await breathe(signal);
      files.push(...(await chartFiles([chart], formats)));
    }
  }
  return files;
}
