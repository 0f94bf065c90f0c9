import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { errorCode } from '../run/disk.js';

const TOUCH_EVERY_MS = 5000;

/** A holder on another machine, or one whose process number was used again, is judged by its silence. */
const SILENT_MS = 120_000;

/** A lock that is still empty after this long was left by a kill. */
const EMPTY_MS = 2000;

const heldHere = new Set<string>();

/** A file that says who is using something. One left by a dead process is taken over. */
export class Lock {
  readonly token = randomUUID();
  private readonly text = `${process.pid} ${this.token} ${hostname()}`;
  private toucher?: NodeJS.Timeout;

  constructor(private readonly file: string) {}

  /** Undefined once the lock is ours, or else who has it. */
  take(): string | undefined {
    for (;;) {
      try {
        writeFileSync(this.file, this.text, { flag: 'wx' });
        break;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') {
          if (this.read() === '') rmSync(this.file, { force: true });
          throw error;
        }
        const holder = this.holder();
        if (holder) return holder;
        rmSync(this.file, { force: true });
      }
    }
    heldHere.add(this.token);
    this.toucher = setInterval(() => this.touch(), TOUCH_EVERY_MS).unref();
    return undefined;
  }

  get held(): boolean {
    return this.read() === this.text;
  }

  release(): void {
    clearInterval(this.toucher);
    heldHere.delete(this.token);
    if (this.held) rmSync(this.file, { force: true });
  }

  private touch(): void {
    try {
      if (this.held) utimesSync(this.file, new Date(), new Date());
    } catch {
      // Whatever is wrong with the disk is reported by the next real write.
    }
  }

  private read(): string | undefined {
    try {
      return readFileSync(this.file, 'utf8');
    } catch {
      return undefined;
    }
  }

  private holder(): string | undefined {
    const age = Date.now() - (statSync(this.file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const [, pid, token, host] = /^(\d+) (\S+) (.*)$/.exec(this.read() ?? '') ?? [];
    if (!pid) return age < EMPTY_MS ? 'just starting' : undefined;
    if (heldHere.has(token)) return 'in this process';
    if (age > SILENT_MS) return undefined;
    if (host !== hostname()) return `process ${pid} on ${host}`;
    return Number(pid) !== process.pid && isAlive(Number(pid)) ? `process ${pid}` : undefined;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** A killed process keeps its number until it is reaped, which in a container may be never. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s+Z/m.test(readFileSync(status, 'utf8'));
}
