import { readSettings } from '#config';
import { ForwardMigration, migrate, openStore, type Schema, type Store } from '#database';
import { createTestDatabase, type TestDatabase } from '#testing';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { backUp, readBackup, restore, type RestoreRequest } from './index.js';

class First1000000000001 extends ForwardMigration {
  protected readonly sql = `
    CREATE TABLE toy.parents (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, t text, tags text[], data jsonb,
      raw bytea, weight float8, at timestamptz, terms tsvector, size integer GENERATED ALWAYS AS (length(t)) STORED);
    CREATE TABLE toy.children (id bigserial PRIMARY KEY, parent integer REFERENCES toy.parents, "Next One" bigint REFERENCES toy.children);
    INSERT INTO toy.parents (t) VALUES ('seeded')`;
}
class Second1000000000002 extends ForwardMigration {
  protected readonly sql = `ALTER TABLE toy.children RENAME parent TO parent_id`;
}

const older: Schema = { name: 'toy', entities: [], migrations: [First1000000000001] };
const newer: Schema = { ...older, migrations: [First1000000000001, Second1000000000002] };
const TEXTS = [
  '',
  ' ',
  'NULL',
  '(a,"b")',
  '\\N\\',
  '{x}',
  'a\r\nb\u2028c',
  "'); DROP TABLE toy.parents; --",
  '测试😀'.repeat(9000),
];

let database: TestDatabase;
let store: Store;
let file: Buffer;
let original: unknown[];

const rows = async (text: string): Promise<unknown[]> => (await store.pool.query(text)).rows;
const contents = (): Promise<unknown[]> =>
  rows(
    'SELECT ROW(p.*)::text FROM toy.parents p UNION ALL SELECT ROW(c.*)::text FROM toy.children c ORDER BY 1',
  );

async function save(): Promise<Buffer> {
  const output = new PassThrough();
  return (
    await Promise.all([
      buffer(output),
      backUp(store, output, { schemas: ['toy', 'absent'], now: 0, progress() {} }),
    ])
  )[0];
}

async function load(bytes: Buffer, request: Partial<RestoreRequest> = {}): Promise<void> {
  const backup = await readBackup(Readable.from([bytes]));
  await restore(store, backup, { schemas: [older], progress() {}, async finish() {}, ...request });
}

beforeAll(async () => {
  database = await createTestDatabase();
  store = await openStore(readSettings(database.env));
  await migrate(store, older);
  await store.pool.query(
    `INSERT INTO toy.parents (t, tags, data, raw, weight, at, terms)
     SELECT t, ARRAY[t, NULL], jsonb_build_object('k', t), '\\x00ff', 0.1::float8 + 0.2, '2030-01-02 03:04:05.678+02', $$'it''s':1A$$
     FROM unnest($1::text[]) t`,
    [TEXTS],
  );
  // Each row refers to a later one, across several batches.
  await rows(
    `INSERT INTO toy.children (parent, "Next One") SELECT 1, least(n + 1, 500) FROM generate_series(1, 500) n`,
  );
  original = await contents();
  file = await save();
});
beforeEach(() => rows('DROP SCHEMA IF EXISTS toy CASCADE'));
afterAll(async () => {
  await store.close();
  await database.remove();
});

it('restores awkward values, references, seeded rows and sequences', async () => {
  await load(file);
  expect(original).toHaveLength(510);
  expect(await contents()).toEqual(original);
  expect(await rows('INSERT INTO toy.children DEFAULT VALUES RETURNING id')).toEqual([{ id: 501 }]);
  await expect(rows('INSERT INTO toy.children (parent) VALUES (99)')).rejects.toThrow('foreign key');
});

it("brings an older version's backup up to date, and refuses a newer one's", async () => {
  await load(file, { schemas: [newer] });
  expect(await rows('SELECT count(parent_id) FROM toy.children')).toEqual([{ count: 500 }]);
  await expect(load(await save())).rejects.toThrow('A newer version of Stoa');
});

it('refuses a used database and leaves it as it was', async () => {
  await migrate(store, older);
  await expect(load(file)).rejects.toThrow('has been used by toy');
  expect(await contents()).toHaveLength(1);
});

it('refuses to back up a database that holds nothing', async () => {
  await expect(save()).rejects.toThrow('holds no Stoa data');
});

it('leaves nothing behind when its last step fails', async () => {
  await expect(
    load(file, { schemas: [newer], finish: () => Promise.reject(new Error('late')) }),
  ).rejects.toThrow('late');
  expect(await rows(`SELECT FROM pg_namespace WHERE nspname = 'toy'`)).toEqual([]);
});

const edited = (edit: (text: string) => string) => (): Buffer => gzipSync(edit(gunzipSync(file).toString()));

it.each<[string, () => Buffer]>([
  ['empty', () => Buffer.alloc(0)],
  ['not gzip', () => Buffer.from('hello')],
  ['gzip of something else', () => gzipSync('{"hello":1}\n')],
  ['cut in half', () => file.subarray(0, file.length / 2)],
  ['short of one byte', () => file.subarray(0, -1)],
  [
    'wrong in one bit',
    () => file.map((byte, index) => (index === file.length >> 1 ? byte ^ 1 : byte)) as Buffer,
  ],
  ['two backups joined', () => Buffer.concat([file, file])],
  ['edited', edited((text) => text.replace('seeded', 'forged'))],
  ['edited into nonsense', edited((text) => text.replace('(1,1,2)', '(x)'))],
  ['short of a table', edited((text) => text.replace(/^\{"table":"toy.children".*\n/gm, ''))],
  ['short of its last line', edited((text) => text.replace(/\{"sha256".*\n/, ''))],
  [
    'hiding SQL in a name',
    edited((text) => text.replaceAll('toy.children', 'toy.children; DROP SCHEMA public')),
  ],
])('refuses a file that is %s, and leaves nothing behind', async (_name, make) => {
  await expect(load(make())).rejects.toThrow('The file is damaged or is not a Stoa backup');
  expect(await rows(`SELECT FROM pg_namespace WHERE nspname = 'toy'`)).toEqual([]);
});
