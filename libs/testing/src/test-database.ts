import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export type DatabaseKind = 'embedded' | 'postgres';

export interface TestDatabase {
  /** The settings that select it. */
  env: { STOA_DATA_DIR: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

/** Race specs always get PostgreSQL. The others get it when STOA_TEST_DATABASE=postgres. */
export function defaultDatabaseKind(): DatabaseKind {
  const racing = expect.getState().testPath?.endsWith('.race.spec.ts');
  return racing || process.env.STOA_TEST_DATABASE === 'postgres' ? 'postgres' : 'embedded';
}

async function administer(statement: string): Promise<void> {
  const client = new pg.Client(process.env.STOA_TEST_POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database and a data folder, for one test file. */
export async function createTestDatabase(kind = defaultDatabaseKind()): Promise<TestDatabase> {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-test-'));
  const name = `stoa_${randomUUID().replaceAll('-', '')}`;
  let url = '';
  if (kind === 'embedded') {
    cpSync(process.env.STOA_TEST_TEMPLATE as string, join(folder, 'database'), { recursive: true });
  } else {
    await administer(`CREATE DATABASE ${name} ENCODING 'UTF8' TEMPLATE template0`);
    url = Object.assign(new URL(process.env.STOA_TEST_POSTGRES_URL as string), { pathname: name }).href;
  }
  return {
    env: { STOA_DATA_DIR: folder, DATABASE_URL: url },
    async remove() {
      rmSync(folder, { recursive: true, force: true });
      if (url) await administer(`DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
