// Lets `npm start` and `npm test` work on a fresh clone: installs and builds only when something is stale.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  const { status } = spawnSync(command, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error('Installing dependencies...');
  // The Nest CLI's generators ask for Node 22 and would fill the screen with warnings. Stoa does not use them.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

const built = modified('dist/.built');
const stale = ['apps', 'libs', 'config', 'bench', 'clients/typescript/src']
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .some((file) => file.endsWith('.ts') && !file.endsWith('.spec.ts') && modified(file) > built);
if (stale) {
  console.error('Building...');
  run('npm run --silent build');
}
