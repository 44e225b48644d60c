import { createTestDatabase, runStoa, TEST_ENV } from '#testing';
import pg from 'pg';

it('names the remedy when pgvector cannot be had', async () => {
  const database = await createTestDatabase('postgres');
  const url = new URL(database.env.DATABASE_URL);
  const name = url.pathname.slice(1);
  const admin = new pg.Pool({ connectionString: process.env.STOA_TEST_POSTGRES_URL });
  // Where the extension is installed, only a superuser may create it.
  await admin.query(`CREATE ROLE ${name} LOGIN PASSWORD 'secret'; ALTER DATABASE ${name} OWNER TO ${name}`);
  const { status, stderr } = await runStoa(['up'], {
    ...TEST_ENV,
    ...database.env,
    DATABASE_URL: Object.assign(url, { username: name, password: 'secret' }).href,
    AGORA_EMBEDDINGS_URL: 'http://127.0.0.1:1/v1',
    AGORA_EMBEDDINGS_MODEL: 'any',
  }).finally(() => Promise.all([admin.end(), database.remove()]));
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/needs pgvector[^\n]*CREATE EXTENSION vector[^\n]*\n$/),
  ]);
});
