import { spawnSync } from 'node:child_process';

const PROBE = 'import fcntl, shutil, ssl, sys; assert sys.version_info >= (3, 7) and shutil.which("openssl")';

/** Defines the tests where they can run, and says so where they cannot. */
export function describeWithPython(name, tests) {
  if (spawnSync('python3', ['-c', PROBE]).status === 0) return describe(name, tests);
  const notice = `NOT tested, for lack of python3 (3.7 or later) and openssl on the PATH: ${name}`;
  process.stderr.write(`\n${notice}\n`);
  it.todo(notice);
}
