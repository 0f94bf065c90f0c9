// A worker thread that dies in mid-task: on every third task, or on all when the seed is "doom".

import perform from '../../dist/run/perform.js';

let tasks = 0;

export default async function performOrDie(task) {
  const outcome = await perform(task);
  if (++tasks === 3 || task.seed === 'doom') process.exit(1);
  return outcome;
}
