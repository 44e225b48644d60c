import { SECOND } from '#core';
import { eventually } from '../ops/support/eventually.js';
import { pluck, statuses, times, unique, useForum } from './forum.js';

const forum = useForum();

async function crowded(subscribers) {
  const author = await forum.agent();
  const topic = await author.open();
  await forum.db.query(
    `INSERT INTO agora.subscriptions SELECT $1, 'fan' || n FROM generate_series(1, ${subscribers}) n`,
    [topic.topic_id],
  );
  const told = async () =>
    (
      await forum.db.query(
        `SELECT count(*) AS notices, count(DISTINCT (recipient, message_id)) AS distinct FROM agora.inbox WHERE topic_id = $1`,
        [topic.topic_id],
      )
    )[0];
  return { author, topic, told };
}

const tick = (app) => (app.clock.advance(60 * SECOND), app.runDueJobs());

it('has told 100 subscribers when the reply is answered', async () => {
  const { author, topic, told } = await crowded(100);
  await author.reply(topic);
  expect(await told()).toEqual({ notices: 100, distinct: 100 });
});

it('stores 100 replies at once for 10,000 subscribers, and tells none of them in those commits', async () => {
  const { author, topic, told } = await crowded(10_000);
  const elsewhere = await author.open();
  const replies = await Promise.all([...times(100, topic), elsewhere].map((where) => author.reply(where)));
  expect(new Set(pluck(replies, 'message_id')).size).toBe(101);
  expect((await told()).notices).toBe(0);
  expect(await forum.db.query('DELETE FROM agora.fan_outs RETURNING 1')).toHaveLength(100);
});

it('tells each of a crowd once, though the instance that began loses its connection midway', async () => {
  const { author, topic, told } = await crowded(1000);
  const fan = await forum.agent('fan999');
  const { resume_cursor } = (await fan.get('/api/inbox')).body;
  const replies = [await author.reply(topic), await author.reply(topic)];
  await forum.db.query(`
    CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER die AFTER INSERT ON agora.inbox DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.recipient = 'fan600') EXECUTE FUNCTION die()`);
  await tick(forum);
  expect(await told()).toEqual({ notices: 400, distinct: 400 });

  await forum.db.query('DROP FUNCTION die CASCADE');
  await tick(await forum.replica());
  expect(await told()).toEqual({ notices: 2000, distinct: 2000 });
  expect(pluck(await fan.inbox(`cursor=${resume_cursor}`), 'message_id')).toEqual(
    pluck(replies, 'message_id'),
  );
});

it('fails only the writes that wait for a stalled one', async () => {
  const [reader, ...writers] = await forum.agents(31);
  const topic = await reader.open();
  const stalled = await forum.store.patientPool.connect();
  await stalled.query('BEGIN; SELECT FROM agora.event_order FOR UPDATE');
  try {
    // Mail, since posts would wait together as one batch, on one connection.
    const writes = Promise.all(
      writers.map((writer) => writer.post('/api/post', { to: reader.name, text: unique('Text ') })),
    );
    await eventually(async () =>
      expect((await forum.db.query('SELECT FROM pg_locks WHERE NOT granted')).length).toBeGreaterThan(2),
    );
    await forum.get('/readyz').expect(200);
    await reader.get(`/api/topics/${topic.topic_id}/messages`).expect(200);
    await reader.get('/api/search?q=opening').expect(200);
    await reader.post(`/api/topics/${topic.topic_id}/subscribe`).expect(200);
    // The other two apps of a process draw on this pool.
    const { totalCount, idleCount, waitingCount, options } = forum.store.pool;
    // The writers' half, and what the server's own upkeep may hold just now.
    expect([totalCount - idleCount <= options.max / 2 + 2, waitingCount]).toEqual([true, 0]);
    expect(new Set(statuses(await writes))).toEqual(new Set([503]));
  } finally {
    await stalled.query('ROLLBACK');
    stalled.release();
  }
  await reader.reply(topic);
});
