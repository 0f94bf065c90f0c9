import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Running, startProgram, until } from './command.js';
import { FULL } from './full.js';
import { tempFolder } from './temp.js';

/** Whether the queue's tests can run. Under DUELSIM_FULL_TESTS=1 it is a failure if they can't. */
export function hasRedis(): boolean {
  if (spawnSync('redis-server', ['--version']).status === 0) return true;
  if (FULL) throw new Error('DUELSIM_FULL_TESTS is set, but there is no redis-server');
  process.stderr.write('Skipping the tests of the queue: there is no redis-server on the PATH.\n');
  return false;
}

/** A loopback port that was ours a moment ago, and that nothing listens on now. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A server of the test's own, which saves nothing and ends with the test. */
export async function startRedis(
  options: { port?: number; password?: string } = {},
): Promise<Running & { port: number; url: string }> {
  const port = options.port ?? (await freePort());
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', options.password ?? ''];
  const server = startProgram('redis-server', args, tempFolder());
  await until(() => /Ready to accept/.test(server.said.stdout) || server.child.exitCode !== null);
  if (server.child.exitCode !== null) throw new Error(`redis-server did not start:\n${server.said.stdout}`);
  const login = options.password ? `:${encodeURIComponent(options.password)}@` : '';
  return { ...server, port, url: `redis://${login}127.0.0.1:${port}` };
}
