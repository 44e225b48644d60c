// Prepares what test files copy or connect to: an empty embedded database, and PostgreSQL where there is one.
import { PGlite } from '@electric-sql/pglite';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { resolve } from 'node:path';
import { findPostgres, startPostgres } from '#drill';
import { leftOut } from './left-out.mjs';

async function embeddedTemplate() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const folder = resolve(`.cache/pglite-${packages['node_modules/@electric-sql/pglite'].version}`);
  if (!existsSync(folder)) {
    const draft = `${folder}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, folder);
  }
  return folder;
}

export default async function setUp() {
  if (process.env.STOA_TEST_ALL && leftOut()) throw new Error(`STOA_TEST_ALL is set.\n${leftOut()}`);
  process.env.STOA_TEST_TEMPLATE = await embeddedTemplate();
  if (process.env.STOA_TEST_POSTGRES_URL) return;
  if (findPostgres()) {
    globalThis.postgres = await startPostgres({ fsync: false });
    process.env.STOA_TEST_POSTGRES_URL = globalThis.postgres.url;
  } else if (process.env.STOA_TEST_DATABASE === 'postgres') {
    throw new Error('STOA_TEST_DATABASE=postgres needs PostgreSQL installed, or STOA_TEST_POSTGRES_URL.');
  }
}
