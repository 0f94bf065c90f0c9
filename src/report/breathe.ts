import { setImmediate } from 'node:timers/promises';
import { throwIfInterrupted } from '../run/arena.js';

/** Lets Ctrl-C through between two stretches of work. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  throwIfInterrupted(signal);
}
