import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { InterruptedError } from '../../src/errors.js';
import { Folder, writeWhole } from '../../src/report/folder.js';
import { readFolder, tempFolder } from '../support/temp.js';

async function write(path: string, command: string, files: Record<string, string>, signal?: AbortSignal) {
  const folder = new Folder(path, command);
  const list = Object.entries(files).map(([name, data]) => ({ name, data }));
  return folder.write(list, signal).finally(() => folder.close());
}

const shown = (path: string) => readdirSync(path).filter((name) => !name.startsWith('.'));

test("a command removes its own stale files, and neither the user's nor another command's", async () => {
  const path = tempFolder({ 'notes.csv': 'mine' });
  await write(path, 'run', { 'summary.csv': '1', 'changes.csv': '1' });
  await write(path, 'balance', { 'balance.csv': '1' });
  await write(path, 'run', { 'summary.csv': '2' });
  expect(readFolder(path)).toEqual({
    '.duelsim-balance.files': 'balance.csv\n',
    '.duelsim-run.files': 'summary.csv\n',
    'balance.csv': '1',
    'notes.csv': 'mine',
    'summary.csv': '2',
  });
});

test('a damaged list of files removes nothing outside the folder', async () => {
  const outer = tempFolder({ 'precious.txt': 'keep' });
  const path = join(outer, 'out');
  mkdirSync(join(path, 'inner'), { recursive: true });
  writeFileSync(join(path, '.duelsim-run.files'), `../precious.txt\n${join(outer, 'precious.txt')}\n..\ninner\n\0\n`);
  await write(path, 'run', { 'summary.csv': '1' });
  expect([shown(outer), shown(path)]).toEqual([
    ['out', 'precious.txt'],
    ['inner', 'summary.csv'],
  ]);
});

test('a stop or a failure while writing changes nothing', async () => {
  const path = tempFolder();
  await write(path, 'run', { 'a.csv': 'old', 'stale.csv': 'old' });
  const before = readFolder(path);
  await expect(write(path, 'run', { 'a.csv': 'new' }, AbortSignal.abort())).rejects.toThrow(InterruptedError);
  await expect(write(path, 'run', { 'a.csv': 'new', '../b.csv': 'new' })).rejects.toThrow('not a plain file name');
  expect(readFolder(path)).toEqual(before);

  mkdirSync(join(path, 'b.csv'));
  await expect(write(path, 'run', { 'a.csv': 'new', 'b.csv': 'new' })).rejects.toThrow('a folder of that name');
  expect(shown(path)).toEqual(['a.csv', 'b.csv', 'stale.csv']);
});

test("a folder that can't be made is refused on opening", () => {
  const path = tempFolder({ file: '' });
  expect(() => new Folder(join(path, 'file'), 'run')).toThrow('a file of that name is in the way');
  for (const out of [join(path, 'file', 'out'), join(path, 'file', 'deeper', 'out')]) {
    expect(() => new Folder(out, 'run')).toThrow(`Can't write ${out}: part of that path is a file, not a folder.`);
  }
});

test('a folder that was made for nothing is removed again', () => {
  const path = tempFolder();
  new Folder(join(path, 'reports', 'arena'), 'run').close();
  expect(readdirSync(path)).toEqual([]);
});

test('a second run into a folder is refused until the first is over', () => {
  const path = tempFolder();
  const first = new Folder(path, 'run');
  for (const _ of [1, 2]) expect(() => new Folder(path, 'run')).toThrow('Another duelsim run');
  new Folder(path, 'balance').close();
  first.close();
  new Folder(path, 'run').close();
});

test("another machine's lock holds until it falls silent, and what that run left half written goes with it", () => {
  const path = tempFolder({ '.duelsim-run.lock': '7 token tower' });
  mkdirSync(join(path, '.duelsim-run.staging-token'));
  expect(() => new Folder(path, 'run')).toThrow('process 7 on tower');
  utimesSync(join(path, '.duelsim-run.lock'), 0, 0);
  new Folder(path, 'run').close();
  expect(readdirSync(path)).toEqual([]);
});

test.runIf(process.platform === 'linux')('the lock of a killed run is taken over before it is reaped', async () => {
  // `sleep` never waits for the child that it inherits from the shell.
  const parent = spawn('sh', ['-c', 'sleep 60 & echo $!; exec sleep 60']);
  onTestFinished(() => void parent.kill());
  const pid = Number(await once(parent.stdout, 'data'));
  await expect.poll(() => readFileSync(`/proc/${parent.pid}/comm`, 'utf8'), { timeout: 10_000 }).toBe('sleep\n');
  const path = tempFolder({ '.duelsim-run.lock': `${pid} token ${hostname()}` });
  expect(() => new Folder(path, 'run')).toThrow(`process ${pid}`);
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => readFileSync(`/proc/${pid}/status`, 'utf8'), { timeout: 10_000 }).toContain('zombie');
  new Folder(path, 'run').close();
  expect(readdirSync(path)).toEqual([]);
});

test('a run whose lock was taken over while it slept writes nothing', async () => {
  const path = tempFolder();
  const folder = new Folder(path, 'run');
  writeFileSync(join(path, '.duelsim-run.lock'), '7 token tower');
  await expect(folder.write([{ name: 'a.csv', data: '' }])).rejects.toThrow('another run has taken it over');
  folder.close();
  expect(readdirSync(path)).toEqual(['.duelsim-run.lock']);
});

test('a single file is written whole, into a new folder if need be', async () => {
  const path = tempFolder();
  await writeWhole(join(path, 'new', 'junit.xml'), 'text');
  expect(readFolder(join(path, 'new'))).toEqual({ 'junit.xml': 'text' });
  await expect(writeWhole(join(path, 'new'), 'text')).rejects.toThrow("Can't write");
  expect([readdirSync(path), existsSync(join(path, 'new', 'junit.xml'))]).toEqual([['new'], true]);
});
