// The programs that some tests need. `npm test` needs only Node, so it leaves those tests out and says so.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Debian keeps servers in /usr/sbin, which is not on every user's PATH. */
function find(...names) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const findChromium = () => find('chromium', 'chromium-browser', 'google-chrome');

export const findFirefox = () => find('firefox-esr', 'firefox');

export const findPgBouncer = () => find('pgbouncer');

/** The test gives each replica a loopback address of its own, which only Linux has without set-up. */
export function hasCaddy() {
  const { stdout } = spawnSync('caddy', ['version'], { encoding: 'utf8' });
  return process.platform === 'linux' && Number(/^v?2\.(\d+)/.exec(stdout ?? '')?.[1]) >= 8;
}

/** A Python that has test/peers/requirements.txt. */
export const findPeers = () =>
  [join(process.env.STOA_PYTHON_ENVS ?? '.cache/python', 'peers/bin/python')].find((path) =>
    existsSync(path),
  );

export function hasPython() {
  const probe =
    'import fcntl, shutil, ssl, sys; assert sys.version_info >= (3, 7) and shutil.which("openssl")';
  return spawnSync('python3', ['-c', probe]).status === 0;
}
