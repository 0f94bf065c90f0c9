// What a queue costs over plain threads, and the memory of a very large sweep.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { inProject, inTemporaryFolder, MAIN, median, runCommand } from './measure.js';

const SCENARIO = inProject('scenarios/wrestle-sap-charge.yaml');
const SECONDS = 30;
const PAIRS = 5;

const servers = [];

async function serve(program, args, stream, ready) {
  const server = spawn(program, args);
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

export async function queue() {
  try {
    await queueOverhead();
  } finally {
    for (const server of servers.reverse()) server.kill();
  }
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

  const time = (duels, ...more) => runCommand(SCENARIO, '--duels', String(duels), '--format', 'csv', ...more).seconds;
  let duels = 200_000;
  for (const goal of [SECONDS / 2, SECONDS]) duels = Math.round((duels * goal) / time(duels));
  const ratios = Array.from({ length: PAIRS }, () => {
    const [threads, queue] = [time(duels), time(duels, '--queue', url)];
    console.log(`  ${duels} duels a cell: threads ${threads.toFixed(1)} s, queue ${queue.toFixed(1)} s`);
    duels = Math.round((duels * SECONDS) / threads);
    return queue / threads;
  });
  console.log(`A queue takes ${median(ratios).toFixed(2)} times as long, in the median of ${PAIRS} pairs.`);
}

export function sweep() {
  const gladiator = { level: 5, armor: 'leather', weapon: 'long sword' };
  const scenario = {
    ruleset: 'adnd2e',
    duels: 10_000,
    fighters: {
      Wrestler: { ...gladiator, tactic: 'wrestle-and-hold' },
      Sapper: { ...gladiator, tactic: ['sap', 'attack'] },
    },
    sweep: { 'fighters.Wrestler.hp': '11..110', 'fighters.Sapper.hp': '11..110' },
  };
  const { seconds, megabytes } = inTemporaryFolder((folder) => {
    const file = join(folder, 'sweep.yaml');
    writeFileSync(file, JSON.stringify(scenario));
    return runCommand(file);
  });
  console.log(`10,000 cells of 10,000 duels peak at ${megabytes.toFixed(0)} MB, and take ${seconds.toFixed(0)} s.`);
}
