import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DuelsimError } from '../errors.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your share of the disk is full. Free some space',
  EFBIG: 'the file is larger than this disk or account allows',
  EACCES: 'you have no permission to write there',
  EPERM: 'you have no permission to write there, or another program has the file open',
  EBUSY: 'another program has the file open. Close it',
  EROFS: 'the disk is read-only',
  EEXIST: 'a file of that name is in the way',
  ENOTDIR: 'part of that path is a file, not a folder',
  EISDIR: 'a folder of that name is in the way',
  ENOENT: 'its folder is not there',
  ENAMETOOLONG: 'the name is too long',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A failure of the file system, in a user's words. */
export function writeFailure(error: unknown, path: string): DuelsimError {
  if (error instanceof DuelsimError) return error;
  const why = CAUSES[errorCode(error) ?? ''] ?? (error as Error).message;
  return new DuelsimError(`Can't write ${path}: ${why}.`, { cause: error });
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Returns the outermost folder that it made. Node's own recursive mkdir never returns for some paths under /proc. */
export function makeFolder(path: string): string | undefined {
  const whole = resolve(path);
  if (isFolder(whole)) return undefined;
  const parent = dirname(whole);
  const outer = parent === whole || existsSync(parent) ? undefined : makeFolder(parent);
  try {
    mkdirSync(whole);
  } catch (error) {
    // Another run may have just made it.
    if (!isFolder(whole)) throw error;
  }
  return outer ?? whole;
}
