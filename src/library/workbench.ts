// What a command needs while it plays duels: threads or a queue, its output folder, and a checkpoint there.

import { existsSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { DuelsimError, InputError } from '../errors.js';
import { Folder, type OutputFile } from '../report/folder.js';
import { Arena } from '../run/arena.js';
import { Checkpoint, digest } from '../run/checkpoint.js';
import { type CellTotals, type PlayOptions, playCells } from '../run/play.js';
import { readAddress } from '../run/queue/address.js';
import type { Cell, Scenario } from '../scenario/scenario.js';
import { VERSION } from '../version.js';
import { type OutputOptions, readThreads, type WorkOptions } from './options.js';

export interface Job {
  /** Names its lock, checkpoint and list of files, so that commands can share a folder. */
  command: string;
  scenario: Scenario;
  /** Whatever else decides the result, as JSON. A checkpoint made under other settings is refused. */
  settings?: unknown;
  out?: string;
}

export interface Workbench {
  /** `playCells`, on threads that are kept between calls, and with a checkpoint when there is a folder. */
  play(cells: readonly Cell[], options: PlayOptions): Promise<CellTotals[]>;
  /** Ends the threads, whose memory a large report may need. Playing again starts new ones. */
  rest(): Promise<void>;
  /** Replaces the command's earlier files in the folder, and returns the paths. Writes nothing without `out`. */
  write(files: readonly OutputFile[]): Promise<string[]>;
}

type Options = WorkOptions &
  Pick<OutputOptions, 'out' | 'resume'> & {
    /** False for work that nobody will resume. */
    checkpoint?: boolean;
  };

/** The checkpoint of another, unfinished run is kept when it took longer than this. */
const WORTH_KEEPING_MS = 60_000;

/** Checks the options and the folder, does the work, and clears up. The checkpoint stays unless the work succeeds. */
export function withWorkbench<Result>(
  job: Omit<Job, 'out'>,
  options: Options,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  return withWorkbenches([{ ...job, out: options.out }], options, ([bench]) => work(bench));
}

/** The same for several scenarios: every folder is checked first, and every checkpoint is kept until the last is done. */
export async function withWorkbenches<Result>(
  jobs: readonly Job[],
  options: Omit<Options, 'out'>,
  work: (benches: Workbench[]) => Promise<Result>,
): Promise<Result> {
  if (options.queue !== undefined) readAddress(options.queue);
  const arena = new Arena({ ...options, threads: readThreads(options.threads) });
  const folders: Folder[] = [];
  const checkpoints = new Map<Checkpoint, Folder>();
  try {
    const benches = jobs.map((job): Workbench => {
      if (job.out === '') throw new InputError('--out needs the name of a folder');
      if (job.out === undefined && options.resume)
        throw new InputError('--resume needs the folder of the run: give --out');
      const folder = job.out === undefined ? undefined : new Folder(job.out, job.command);
      if (folder) folders.push(folder);
      const checkpoint = folder && options.checkpoint !== false ? openCheckpoint(folder, job, options) : undefined;
      if (folder && checkpoint) checkpoints.set(checkpoint, folder);
      return {
        play: (cells, how) => playCells(cells, { ...how, arena, checkpoint, signal: options.signal }),
        rest: () => arena.close(),
        write: async (files) => (await folder?.write(files, options.signal)) ?? [],
      };
    });
    const result = await work(benches);
    for (const [checkpoint, folder] of checkpoints) clearCheckpoints(folder, checkpoint, options);
    return result;
  } catch (error) {
    const saved = [...checkpoints.keys()].some(({ file }) => existsSync(file));
    if (saved && error instanceof DuelsimError && !(error instanceof InputError)) {
      error.message += '\nThe work so far is saved: to go on, give the same command again with --resume.';
    }
    throw error;
  } finally {
    for (const folder of folders) folder.close();
    await arena.close();
  }
}

function openCheckpoint(folder: Folder, { scenario, settings }: Job, { resume, onNotice }: Options): Checkpoint {
  const { resolved, seed, duels, variants, matchups } = scenario;
  const file = folder.own(`checkpoint-${VERSION}-${digest([resolved, seed, duels, variants, matchups, settings])}`);
  const found = folder.ownFiles('checkpoint-');
  const ours = found.includes(file);
  if (resume && !ours && found.length > 0) {
    const [, version] = /checkpoint-(.*)-/.exec(basename(found[0])) ?? [];
    const other =
      version === VERSION
        ? 'for another scenario, or with other options'
        : `by duelsim ${version}, and this is ${VERSION}`;
    throw new InputError(
      `--resume: the checkpoint in ${folder.path} was made ${other}. Run it as it was then, or leave out --resume to start afresh.`,
    );
  }
  const checkpoint = new Checkpoint(file, Boolean(resume && ours));
  if (resume && !checkpoint.resumed)
    onNotice?.(`There is no saved work in ${folder.path}, so this starts from the beginning.`);
  if (!resume && ours)
    onNotice?.('Starting afresh. To carry on from the unfinished run, stop this one and add --resume.');
  return checkpoint;
}

function clearCheckpoints(folder: Folder, finished: Checkpoint, { onNotice }: Options): void {
  for (const file of folder.ownFiles('checkpoint-')) {
    const { mtimeMs, birthtimeMs } = statSync(file);
    if (file.startsWith(finished.file) || mtimeMs - birthtimeMs < WORTH_KEEPING_MS) rmSync(file, { force: true });
    else onNotice?.(`Kept the checkpoint of another, unfinished run. Delete it if you won't resume that: ${file}`);
  }
}
