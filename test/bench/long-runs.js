// What a queue costs over plain threads, and the memory of a very large sweep.
// Usage: npm run build && node test/bench/long-runs.js [queue|memory]

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const SCENARIO = fileURLToPath(new URL('../../scenarios/wrestle-sap-charge.yaml', import.meta.url));
const SECONDS = 30;
const PAIRS = 3;

const folder = mkdtempSync(join(tmpdir(), 'duelsim-bench-'));
const servers = [];

/** Runs `duelsim run` to its end. Returns the seconds on the clock, and the peak memory of all its threads in MB. */
function run(...args) {
  const tellPeak = "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";
  const node = ['--import', `data:text/javascript,${encodeURIComponent(tellPeak)}`, MAIN];
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...node, 'run', ...args, '--out', join(folder, 'out')], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - began) / 1000, megabytes: Number(/^peak (\d+)/m.exec(stderr)[1]) / 1024 };
}

async function serve(program, args, stream, ready) {
  const server = spawn(program, args, { cwd: folder });
  servers.push(server);
  let said = '';
  await new Promise((resolve, reject) => {
    server[stream].on('data', (text) => {
      said += text;
      if (said.includes(ready)) resolve();
    });
    server.on('error', reject).on('exit', () => reject(new Error(said)));
  });
}

async function queueOverhead() {
  if (spawnSync('redis-server', ['--version']).status !== 0) {
    console.log('queue: skipped, as there is no redis-server on the PATH');
    return;
  }
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  await serve(
    'redis-server',
    ['--bind', '127.0.0.1', '--port', String(port), '--save', ''],
    'stdout',
    'Ready to accept',
  );
  await serve(process.execPath, [MAIN, 'worker', '--queue', url], 'stderr', 'taking jobs');

  const time = (duels, ...more) => run(SCENARIO, '--duels', String(duels), '--format', 'csv', ...more).seconds;
  let duels = 200_000;
  for (const goal of [SECONDS / 6, SECONDS / 3, SECONDS]) duels = Math.round((duels * goal) / time(duels));
  const overheads = Array.from({ length: PAIRS }, () => {
    const [threads, queue] = [time(duels), time(duels, '--queue', url)];
    console.log(`  ${duels} duels a cell: threads ${threads.toFixed(1)} s, queue ${queue.toFixed(1)} s`);
    return queue / threads - 1;
  });
  const median = overheads.sort((one, other) => one - other)[PAIRS >> 1];
  console.log(`queue: ${(median * 100).toFixed(1)}% over threads, the median of ${PAIRS} pairs (target: under 10%)`);
}

function sweepMemory() {
  const gladiator = { level: 5, armor: 'leather', weapon: 'long sword' };
  const file = join(folder, 'sweep.yaml');
  const scenario = {
    ruleset: 'adnd2e',
    duels: 10_000,
    fighters: {
      Wrestler: { ...gladiator, tactic: 'wrestle-and-hold' },
      Sapper: { ...gladiator, tactic: ['sap', 'attack'] },
    },
    sweep: { 'fighters.Wrestler.hp': '11..110', 'fighters.Sapper.hp': '11..110' },
  };
  writeFileSync(file, JSON.stringify(scenario));
  const { seconds, megabytes } = run(file);
  console.log(
    `memory: ${megabytes.toFixed(0)} MB at the peak for 10,000 cells of 10,000 duels with the default formats, in ${seconds.toFixed(0)} s (target: under 1 GB)`,
  );
}

try {
  const [only] = process.argv.slice(2);
  console.log(`Node ${process.version}, ${availableParallelism()} threads`);
  if (only !== 'memory') await queueOverhead();
  if (only !== 'queue') sweepMemory();
} finally {
  for (const server of servers.reverse()) server.kill();
  rmSync(folder, { recursive: true, force: true });
}
