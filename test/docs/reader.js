// A process that follows the manual's examples one after another, so that start-up is paid for once.

import { pathToFileURL } from 'node:url';
import { dispatch } from '../../dist/cli/dispatch.js';

let said = '';
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text) => {
    said += text;
    return true;
  };
}

process.on('message', async ({ folder, words, script }) => {
  said = '';
  process.exitCode = 0;
  process.chdir(folder);
  try {
    if (script) await import(pathToFileURL(script).href);
    else await dispatch(words[0], words.slice(1));
  } catch (error) {
    said += error.stack;
    process.exitCode = 3;
  }
  process.send({ code: process.exitCode, said });
});
