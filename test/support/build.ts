import { execSync } from 'node:child_process';

// Worker threads and the command itself run from dist/.
export default function build() {
  execSync('npx tsc --noCheck', { stdio: 'inherit' });
}
