import { escapeXml } from '../escape.js';

/** HTML that is known to be safe. Anything else put into a page is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** A template tag that escapes what is put into it, joins lists, and leaves out false, null and undefined. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.reduce((text, part, index) => text + written(contents[index - 1]) + part));
}

function written(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(written).join('');
  return content === false || content === null || content === undefined ? '' : escapeXml(String(content));
}
