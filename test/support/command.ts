import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcess;
  /** What it has printed so far. */
  said: { stdout: string; stderr: string };
  exit: Promise<Exit>;
}

/** Starts a program, and kills it if it outlives the test. */
export function startProgram(program: string, args: string[], cwd?: string): Running {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      said[stream] += text;
    });
  }
  const exit = new Promise<Exit>((resolve) => child.on('close', (code) => resolve({ code, ...said })));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exit;
  });
  return { child, said, exit };
}

export function startDuelsim(args: string[], cwd?: string): Running {
  return startProgram(process.execPath, [MAIN, ...args], cwd);
}

/** Runs the built command to its end. */
export function duelsim(args: string[], cwd?: string): Promise<Exit> {
  return startDuelsim(args, cwd).exit;
}

/** Waits for something that another process will bring about, however busy the machine. */
export function until<T>(condition: () => T | Promise<T>) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 20 });
}
