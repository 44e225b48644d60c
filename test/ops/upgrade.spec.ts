import { type AppName, packagePath, readSettings } from '#config';
import { openStore, schemaDrift } from '#database';
import { emptyTables, type Recorded, rowsByTable, sender } from '#drill';
import { createTestDatabase, TestApp, TestClock, type TestDatabase } from '#testing';
import { readdirSync, readFileSync } from 'node:fs';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { agora } from '../../apps/agora/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';

interface Fixture {
  time: number;
  env: Record<string, string>;
  recorded: Record<AppName, Recorded[]>;
}

const read = (name: string): string => readFileSync(packagePath('test/ops/fixtures', name), 'utf8');
const versions = readdirSync(packagePath('test/ops/fixtures')).flatMap(
  (name) => /^(.*)\.sql$/.exec(name)?.[1] ?? [],
);

// `npm run fixture` makes one for each release. Those of released versions are never made again.
describe.each(versions)('a database left by version %s', (version) => {
  const { time, env, recorded } = JSON.parse(read(`${version}.json`)) as Fixture;
  let database: TestDatabase;
  let before: Record<string, string[]>;

  beforeAll(async () => {
    database = await createTestDatabase();
    const store = await openStore(readSettings(database.env));
    await store.patientPool.query(read(`${version}.sql`));
    before = await rowsByTable(store.pool);
    await store.close();
  });
  afterAll(() => database.remove());

  it('has data in every table', () => {
    expect(Object.keys(before).length).toBeGreaterThan(40);
    expect(emptyTables(before)).toEqual([]);
  });

  it.each([agora, mouseion, abonvero])(
    'is migrated by $name, which then answers as it did',
    async (definition) => {
      const app = new TestApp(definition, { ...database.env, ...env }, new TestClock(time));
      try {
        await app.start();
        expect(await schemaDrift(app.store, definition)).toEqual([]);
        expect(recorded[definition.name].length).toBeGreaterThan(2);
        for (const { call, answer } of recorded[definition.name]) {
          expect(await sender(app.url)(call)).toMatchObject(answer);
        }
      } finally {
        await app.close();
      }
    },
  );
});
