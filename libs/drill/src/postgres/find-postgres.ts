import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// Debian keeps the server's programs off the PATH, in one folder per major version.
const DEBIAN_ROOT = '/usr/lib/postgresql';

/** The folder that holds PostgreSQL's server programs, or null when none is installed. */
export function findPostgres(): string | null {
  const onPath = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const debian = (existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT) : [])
    .sort((left, right) => Number(right) - Number(left))
    .map((version) => join(DEBIAN_ROOT, version, 'bin'));
  const hasServer = (folder: string): boolean =>
    ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(folder, program)));
  return [...onPath, ...debian].find(hasServer) ?? null;
}
