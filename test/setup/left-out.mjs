import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgres } from '#drill';
import { findChromium, findFirefox, findPeers, findPgBouncer, hasCaddy, hasPython } from './programs.mjs';

/** A spec says what it needs by a `tag` in its name, or for some of its tests by calling a `helper`. */
const NEEDS = [
  {
    tag: 'race',
    what: 'PostgreSQL 15 or later, or STOA_TEST_POSTGRES_URL',
    isMet: () => process.env.STOA_TEST_POSTGRES_URL || findPostgres(),
  },
  { tag: 'browser', what: 'chromium or google-chrome on the PATH', isMet: findChromium },
  { tag: 'firefox', what: 'firefox-esr or firefox on the PATH', isMet: findFirefox },
  { tag: 'caddy', what: 'Linux, and Caddy 2.8 or later on the PATH', isMet: hasCaddy },
  { tag: 'pgbouncer', what: 'pgbouncer on the PATH', isMet: findPgBouncer },
  { tag: 'peers', what: 'the Python libraries that .ci/python.sh installs', isMet: findPeers },
  { helper: 'describeWithPython', what: 'python3 (3.7 or later) and openssl on the PATH', isMet: hasPython },
];

/** Plain `npm test` keeps to the specs that need only Node, and so stays quick. */
const isPlain = !process.env.STOA_TEST_ALL && process.argv.slice(2).every((word) => word.startsWith('-'));
const SLOW = 'time; name them, or set STOA_TEST_ALL=1';

const unmet = NEEDS.flatMap((need) => {
  if (!need.isMet()) return need;
  return isPlain && need.tag ? { ...need, what: SLOW } : [];
});

export const ignoredPatterns = unmet.flatMap(({ tag }) => (tag ? `\\.${tag}\\.` : []));

/** Names the specs that cannot run in full here, of those that `isWanted`, and why. Empty if there are none. */
export function leftOut(isWanted = () => true) {
  const specs = ['apps', 'libs', 'config', 'test']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => path.endsWith('.spec.ts') && isWanted(path));
  return unmet
    .flatMap(({ tag, helper, what }) => {
      const lines = tag
        ? specs.filter((path) => path.includes(`.${tag}.`))
        : specs
            .filter((path) => readFileSync(path, 'utf8').includes(`${helper}(`))
            .map((path) => `part of ${path}`);
      return lines.length > 0 ? [`Left out, for want of ${what}:`, ...lines.map((line) => `  ${line}`)] : [];
    })
    .join('\n');
}
