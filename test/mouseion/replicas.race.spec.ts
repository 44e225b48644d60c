import { useApp } from '#testing';
import { jest } from '@jest/globals';
import { setTimeout } from 'node:timers/promises';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, draft, enrol, newRoom, steward } from './fellow.js';

const app = useApp(mouseion, {
  STOA_RATE_LIMIT_SCALE: '1000',
  MOUSEION_ORIGIN: 'https://mouseion.example',
  MOUSEION_MAX_RETIREMENTS: '2000',
});
let instances;
beforeAll(async () => (instances = [app, await app.replica()]));

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const at = (fellow, index) => fellow.on(instances[index % 2]);
const ids = ({ events }) => events.map(({ message }) => message.message_id);

it('ends each of 200 races of send and resolve-send in one outcome, which never changes', async () => {
  const { room, fellow } = await alone(app);
  const accepted = [];
  for (let race = 0; race < 200; race++) {
    const body = draft(room);
    // Head starts of up to 4 ms either way sweep across the moment when both have found no record.
    // The first two are long enough to decide the race on any machine.
    const lead = [-500, 500][race] ?? (race % 9) - 4;
    const [sent, resolved] = await Promise.all([
      setTimeout(Math.max(0, lead)).then(() => at(fellow, race).post('send', body)),
      setTimeout(Math.max(0, -lead)).then(() =>
        at(fellow, race + 1)
          .post('resolve-send', body)
          .expect(200),
      ),
    ]);
    const won = resolved.body.outcome === 'ACCEPTED';
    expect([sent.status, resolved.body.receipt]).toEqual(won ? [201, sent.body] : [409, undefined]);
    if (won) accepted.push(sent.body.message_id);
    await Promise.all([
      at(fellow, race + 1)
        .post('send', body)
        .expect(won ? 200 : 409, sent.body),
      at(fellow, race).post('resolve-send', body).expect(200, resolved.body),
    ]);
  }
  expect(ids(await fellow.drain())).toEqual(accepted);
  expect(accepted.length).toBeGreaterThan(0);
  expect(accepted.length).toBeLessThan(200);
});

it('makes one message of each draft that both instances get, in opposite orders', async () => {
  const { room, fellow } = await alone(app);
  const bodies = await many(40, () => draft(room));
  const [forward, backward] = await many(2, (side) =>
    Promise.all((side ? bodies.toReversed() : bodies).map((body) => at(fellow, side).post('send', body))),
  );
  for (const [index, other] of backward.toReversed().entries()) {
    expect([forward[index].status, other.status].sort()).toEqual([200, 201]);
    expect(other.body).toEqual(forward[index].body);
  }
  expect(ids(await fellow.drain())).toHaveLength(40);
});

it('shows a poller each event once, in one order, while 16 Fellows write and a steward hides', async () => {
  const rooms = [await newRoom(app), await newRoom(app)];
  const [reader, ...writers] = await many(17, () => enrol(app, rooms));
  const [sent, hidden, seen] = [[], new Set(), []];
  let writing = true;
  const polling = (async () => {
    for (let turn = 0; writing; turn++) {
      reader.app = instances[turn % 2];
      const hiddenBefore = new Set(hidden);
      const { events } = await reader.poll({ limit: 1 + (turn % 50) });
      expect(events.filter(({ message }) => hiddenBefore.has(message.message_id) && message.text)).toEqual(
        [],
      );
      seen.push(...events);
    }
    seen.push(...(await reader.drain()).events);
  })();
  const writes = many(16, async (index) => {
    for (let count = 0; count < 25; count++) {
      const id = await at(writers[index], index).say(rooms[count % 2], 'Hello');
      sent.push(id);
      if (count !== index) continue;
      await steward(instances[index % 2], `messages/${id}/hide`, { reason: 'Why' });
      hidden.add(id);
    }
  });
  await Promise.all([polling, writes.finally(() => (writing = false))]);

  const ofKind = (kind) => ids({ events: seen.filter((event) => event.kind === kind) }).sort();
  expect([ofKind('message'), ofKind('message_hidden')]).toEqual([sent.sort(), [...hidden].sort()]);
  expect(ids(await writers[0].drain())).toEqual(ids({ events: seen }));
});

it('holds a revocation on the other instance from its next request', async () => {
  const { room, fellow } = await alone(app);
  await at(fellow, 1).say(room, 'Hello');
  await steward(app, `leases/${fellow.lease.lease_id}/revoke`);
  await at(fellow, 1).get('events').expect(403);
});

it('rotates a lease once when both instances are asked', async () => {
  const { fellow } = await alone(app);
  const replies = await many(6, (index) =>
    instances[index % 2].admin('post', `/admin/leases/${fellow.lease.lease_id}/rotate`),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409, 409]);
});

it("holds a Fellow's share of retirements exactly", async () => {
  const { room, fellow } = await alone(app);
  const retire = (index) => at(fellow, index).post('resolve-send', draft(room));
  const replies = [];
  while (replies.length < 180) replies.push(...(await many(20, retire)));
  replies.push(...(await many(40, retire)));
  expect(replies.map(({ status }) => status).sort()).toEqual([
    ...Array(200).fill(200),
    ...Array(20).fill(503),
  ]);
});

it('reads about as many database pages for an empty poll when the log is ten times as long', async () => {
  const { room, fellow } = await alone(app);
  // Half of the events are past retention, so that finding the floor is counted too.
  const grow = (count) =>
    app.db.store.patientPool.query(
      `WITH counter AS (UPDATE mouseion.event_order SET head = head + $2 RETURNING head)
       INSERT INTO mouseion.events (room_id, seq, event_id, kind, message_id, at)
       SELECT CASE WHEN n % 2 = 0 THEN $1 ELSE 'agora' END, head - n + 1, '', 'message', '',
         CASE WHEN n > $2 / 2 THEN 0 ELSE $3::bigint END
       FROM counter, generate_series(1, $2::int) n`,
      [room, count, app.clock.now()],
    );
  async function pagesRead() {
    await app.db.store.patientPool.query('ANALYZE');
    const { cursor } = await (await enrol(app, [room], { join: [] })).poll();
    const spies = [jest.spyOn(app.db, 'prepared'), jest.spyOn(app.db, 'query')];
    expect(await fellow.poll({ cursor })).toMatchObject({ events: [], gap: false, has_more: false });
    const statements = spies.flatMap(({ mock }) => mock.calls);
    jest.restoreAllMocks();
    let pages = 0;
    for (const [text, values] of statements.filter(([text]) => text.includes('mouseion.events'))) {
      const [row] = await app.db.query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${text}`, values);
      const [{ Plan }] = row['QUERY PLAN'];
      pages += Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks'];
    }
    return pages;
  }
  await fellow.say(room, 'Hello');
  await grow(5000);
  const short = await pagesRead();
  await grow(45_000);
  expect(await pagesRead()).toBeLessThan(short * 1.5);
});
