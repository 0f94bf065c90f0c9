// Reads a file's text, whatever editor saved it.

import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { LIMITS } from '../limits.js';
import { Source } from './nodes.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
};

/** Many desktops hide these, and Notepad adds the last unasked. */
const ENDS = ['.yaml', '.yml', '.json', '.txt'];

export function readSource(file: string): Source {
  const bytes = readBytes(file);
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding)
    .decode(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    .replace(/[\ufeff\u200b]/g, '')
    .normalize();
  const source = new Source(file, text);
  const junk = text.search(/[\0\ufffd]/);
  if (junk >= 0) {
    const message = text.includes('\0')
      ? 'this is not a text file; save it as plain text, in UTF-8'
      : 'this character is not in UTF-8; save the file again with the encoding UTF-8';
    throw new InputError([{ message, place: source.place(junk) }]);
  }
  if (text.startsWith('{\\rtf')) {
    throw new InputError([{ message: 'this is rich text (RTF); save it as plain text', place: source.place(0) }]);
  }
  return source;
}

/** Never reads past the limit, as a pipe has no size to ask for. */
function readBytes(file: string): Buffer {
  const buffer = Buffer.allocUnsafe(LIMITS.fileBytes + 1);
  let length = 0;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    for (let got = 1; got > 0 && length < buffer.length; length += got) {
      got = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const meant = ENDS.map((end) => file + end).find((path) => existsSync(path));
    throw new InputError(`can't read ${file}: ${CAUSES[code] ?? message}${meant ? `; did you mean "${meant}"?` : ''}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  if (length > LIMITS.fileBytes) throw new InputError(`can't read ${file}: the limit is 5 MB a file`);
  return buffer.subarray(0, length);
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}
