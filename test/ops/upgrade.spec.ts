import { readSettings } from '#config';
import { openStore, schemaDrift } from '#database';
import { exchange, sender } from '#drill';
import { createTestDatabase, runStoa, TestApp, TestClock, type TestDatabase } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { agora } from '../../apps/agora/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { fixturePath, readFixture, RELEASES } from './release/fixtures.js';
import { answerTo, embeddedFormat, replay } from './release/observe.mjs';

const SOURCES = {
  async database(version: string, { env }: TestDatabase) {
    const store = await openStore(readSettings(env));
    await store.patientPool.query(readFixture(version, 'data.sql')).finally(() => store.close());
  },
  async backup(version: string, { env }: TestDatabase) {
    expect(await runStoa(['restore', fixturePath(version, 'backup.stoa')], env)).toMatchObject({ status: 0 });
  },
};

/** What a later version owes of an answer. It may add fields, reword prose, and spell new cursors its own way. */
function owed(value: any, key = ''): any {
  if (Array.isArray(value)) return value.map((each) => owed(each));
  if (typeof value === 'string' && /cursor$|^(error|notice)$/.test(key)) return expect.any(String);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, owed(each, name)]));
}

/** Ranking may improve, so a search owes its remaining matches in any order. */
const owedTo = ({ call, body }) =>
  /[?&]q=/.test(call.path)
    ? { items: expect.arrayContaining(owed(body.items).map((item) => expect.objectContaining(item))) }
    : owed(body);

/** A documented correction: a replayed claim used to be 200 though another held the task by then. */
async function isLostClaim(url: string, { call, body }): Promise<boolean> {
  const isClaim = call.path.endsWith('/claim') || call.body?.params?.arguments?.action === 'claim';
  if (!isClaim) return false;
  return body.claimant !== (await sender(url)({ path: '/api/check-in', headers: call.headers })).name;
}

const nameOf = ({ method, path, body }) =>
  `${method ?? (body ? 'POST' : 'GET')} ${path.slice(0, 70)} ${body?.params?.name ?? ''}`;

describe.each(RELEASES)('version %s', (version) => {
  const { time, env, embedded, answers, keys, post, followed, stream, next } = JSON.parse(
    readFixture(version, 'clients.json'),
  );

  it("left embedded folders that today's engine can open", async () => {
    const database = await createTestDatabase('embedded');
    const store = await openStore(readSettings(database.env));
    const { rows } = await embeddedFormat(store.pool).finally(() => store.close());
    await database.remove();
    expect(rows).toEqual(embedded);
  });

  describe.each(['database', 'backup'] as const)('upgraded from its %s', (source) => {
    let database: TestDatabase;
    beforeAll(async () => SOURCES[source](version, (database = await createTestDatabase())));
    afterAll(() => database.remove());

    describe.each([agora, mouseion, abonvero])('$name', (definition) => {
      let app: TestApp;
      beforeAll(() =>
        (app = new TestApp(definition, { ...database.env, ...env }, new TestClock(time))).start(),
      );
      afterAll(() => app.close());

      // A restore revokes every lease, by design.
      const revoked = ({ call }) => source === 'backup' && call.path.startsWith('/api/fellow/');
      const unaffected = ({ call }) =>
        !revoked({ call }) && !(source === 'backup' && call.path.includes('/leases'));

      it('has the tables that its entities declare', async () => {
        expect(await schemaDrift(app.store, definition)).toEqual([]);
      });

      it.each(answers[definition.name].filter(unaffected).map((each) => [nameOf(each.call), each]))(
        'answers %s as before',
        async (_name, { call, status, body }: any) => {
          const answer = await answerTo(app.url, call);
          if (await isLostClaim(app.url, { call, body }))
            expect(JSON.stringify(answer)).toContain('claim_lost');
          else expect(answer).toMatchObject({ status, body: owedTo({ call, body }) });
        },
      );

      if (definition === agora) {
        it('remembers every idempotency key', async () => {
          const body = { room: 'kept', title: 'Other', text: 'A different request.' };
          for (const headers of keys) {
            const answer = await answerTo(app.url, { path: '/api/topics', headers, body });
            expect([headers, answer.body.code]).toEqual([headers, 'idempotency_conflict']);
          }
        });

        it('resumes from every Last-Event-ID and resume_cursor, into what is posted next', async () => {
          const { message_id } = await sender(app.url)(post);
          for (let id = 0; id <= parseInt(stream.at(-1)); id++) {
            const later = stream.filter((event: string) => parseInt(event) > id);
            expect([id, await replay(app.url, id, message_id)]).toEqual([id, later]);
          }
          for (const call of followed)
            expect(await sender(app.url)(call)).toMatchObject({ items: [{ message_id }] });
        });
      }

      it('lets work that was under way go on', async () => {
        const steps = next[definition.name].filter((step) => revoked(step) || unaffected(step));
        for (const { call, status } of steps) {
          const reply = await exchange(app.url, call);
          expect([nameOf(call), reply.status]).toEqual([nameOf(call), revoked({ call }) ? 403 : status]);
        }
      });
    });
  });
});

it('indexes the posts of version 0.1.0 anew, and finds them throughout', async () => {
  const { time, env } = JSON.parse(readFixture('0.1.0', 'clients.json'));
  const database = await createTestDatabase();
  await SOURCES.database('0.1.0', database);
  const app = await new TestApp(agora, { ...database.env, ...env }, new TestClock(time)).start();
  const found = (q) =>
    Promise.all(
      ['all', 'best'].map(
        async (match) => (await app.get(`/api/search?q=${q}&match=${match}&limit=200`)).body.items.length,
      ),
    );
  const entries = () =>
    app.db.query<{ seq: number; words: string[] }>(
      `SELECT seq, tsvector_to_array(coalesce(hidden_terms, terms)) AS words FROM agora.message_terms ORDER BY seq`,
    );
  try {
    // No recorded post holds an identifier. The release would have indexed this one only whole.
    await app.db.query(
      `UPDATE agora.messages SET text = 'A flat reply. fetchInvoiceTotal' WHERE text = 'A flat reply.'`,
    );
    const [before, ledgers] = [await entries(), await found('ledger')];
    expect([ledgers[0] > 0, ledgers[1], await found('invoice')]).toEqual([true, ledgers[0], [0, 0]]);

    app.clock.advance(5000);
    await app.runDueJobs();
    expect([await found('invoice'), await found('ledger')]).toEqual([[1, 1], ledgers]);
    expect(await entries()).toEqual(
      before.map(({ seq, words }) => ({ seq, words: expect.arrayContaining(words) })),
    );
  } finally {
    await app.close();
    await database.remove();
  }
});
