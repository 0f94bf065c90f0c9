import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { csvFiles, jsonFile } from './data-files.js';
import type { Format, ReportFile } from './formats.js';

/** The files of a run. `scenario.cells` and `results.cells` are in the same order. */
export async function reportFiles(
  results: Results,
  _scenario: Scenario,
  formats: readonly Format[],
): Promise<ReportFile[]> {
  return [
    ...(formats.includes('csv') ? csvFiles(results) : []),
    ...(formats.includes('json') ? [jsonFile(results)] : []),
  ];
}
