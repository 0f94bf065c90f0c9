export const FORMATS = ['csv', 'json', 'vega', 'svg', 'png', 'html', 'md'] as const;
/** A kind of output file. */
export type Format = (typeof FORMATS)[number];
export const DEFAULT_FORMATS: readonly Format[] = ['csv', 'json', 'vega', 'svg', 'html'];

export interface ReportFile {
  name: string;
  data: string | Uint8Array | AsyncIterable<string>;
}
