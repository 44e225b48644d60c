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

/** Plain `npm test` keeps to the short specs that need only Node. */
const isPlain = !process.env.STOA_TEST_ALL && process.argv.slice(2).every((word) => word.startsWith('-'));
const SLOW = 'time; name them, or set STOA_TEST_ALL=1';
/** Those that start programs again and again, or are tagged for their length. */
const LONG = /test\/(e2e|kit|ops)\/|\.slow\./;

const unmet = NEEDS.filter(({ isMet }) => !isMet());
const patternOf = ({ tag }) => (tag ? `\\.${tag}\\.` : []);
const postponed = isPlain ? [LONG.source, ...NEEDS.flatMap(patternOf)] : [];

export const ignoredPatterns = [...unmet.flatMap(patternOf), ...postponed];

/** Names the specs that cannot run in full here, of those that `isWanted`, and why. Empty if there are none. */
export function leftOut(isWanted = () => true) {
  const specs = ['apps', 'libs', 'config', 'test']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => path.endsWith('.spec.ts') && isWanted(path));
  const cannotRun = unmet.map(({ tag, helper, what }) => [
    what,
    tag
      ? specs.filter((path) => path.includes(`.${tag}.`))
      : specs
          .filter((path) => readFileSync(path, 'utf8').includes(`${helper}(`))
          .map((path) => `part of ${path}`),
  ]);
  const named = cannotRun.flatMap(([, paths]) => paths);
  const long = specs.filter(
    (path) => !named.includes(path) && postponed.some((pattern) => path.match(pattern)),
  );
  return [...cannotRun, [SLOW, long]]
    .flatMap(([what, paths]) =>
      paths.length > 0 ? [`Left out, for want of ${what}:`, ...paths.map((path) => `  ${path}`)] : [],
    )
    .join('\n');
}
