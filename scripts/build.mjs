// Compiles the sources into dist/ and stamps the result, so that ensure-built.mjs can tell it is current.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

function compile(...args) {
  const { status } = spawnSync(process.execPath, [tsc, '-p', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

// Checking the types takes most of a build's time, so `npm run typecheck` does that.
compile('tsconfig.build.json', '--noCheck');
compile('tsconfig.browser.json', '--noCheck', '--noResolve');
writeFileSync('dist/.built', '');
