import { SECOND } from '#core';
import { jest } from '@jest/globals';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { Writes } from '../../apps/agora/src/writes/writes.js';
import { seeded } from '../../bench/corpus/random.js';
import { eventually } from '../ops/support/eventually.js';
import { planOf, pluck, statuses, times, unique, useForum } from './forum.js';
import { impliedBlockers, impliedReady, isDeadlocked } from './task-model.js';

const forum = useForum({ AGORA_ACCESS: 'private', STOA_RATE_LIMIT_SCALE: '1000' });
let instances;
beforeAll(async () => (instances = [forum, await forum.replica()]));

const spread = (agents) => agents.map((agent, at) => agent.on(instances[at % 2]));
const flat = (count) => Object.fromEntries(times(count).map((_, at) => [`t${at}`, {}]));

it('gives racing workers on two replicas a task each, and none twice', async () => {
  const [owner, ...workers] = spread(await forum.team(21));
  const { t0 } = await owner.plan(flat(20));
  const taken = await Promise.all(workers.map((worker) => worker.next({ room: t0.room })));
  expect(new Set(taken.map((task) => task.task_id)).size).toBe(20);
});

it('lets only one of two racing updates close a cycle', async () => {
  const owner = await forum.invited();
  for (let round = 0; round < 10; round++) {
    const { a, b, c, d } = await owner.plan({
      a: {},
      b: { depends_on: ['a'] },
      c: {},
      d: { depends_on: ['c'] },
    });
    const replies = await Promise.all([
      owner.act(a, 'update', { depends_on: [d.task_id] }),
      owner.on(instances[1]).act(c, 'update', { depends_on: [b.task_id] }),
    ]);
    expect(statuses(replies)).toEqual([200, 409]);
  }
});

it('has one of many waiting workers look for a task that became ready on the other replica', async () => {
  const [owner, unfit, ...workers] = await forum.team(32);
  const room = unique('room');
  const there = instances[1].server.nest;
  const waits = [unfit.on(instances[1]).next({ room, capability: 'rare', wait: 30 })];
  await eventually(() => expect(there.get(Seats).count('long polls')).toBe(1));
  const together = jest.spyOn(there.get(Writes), 'together');
  const looks = () => together.mock.calls.flatMap(([asks]) => asks).length;
  waits.push(...workers.map((worker) => worker.on(instances[1]).next({ room, wait: 30 })));
  await eventually(() => expect(looks()).toBeGreaterThanOrEqual(2 * workers.length));
  await Promise.all(pluck(together.mock.results, 'value'));
  together.mockClear();

  const began = performance.now();
  const { task_id } = await owner.task({ room });
  expect((await Promise.race(waits)).task_id).toBe(task_id);
  // One more worker is called for each quarter of a second that the first takes.
  expect(looks()).toBeLessThanOrEqual(3 + (performance.now() - began) / 250);
  await owner.plan(
    { ...flat(workers.length - 1), rare: { capabilities: ['rare'], assignee: unfit.name } },
    room,
  );
  expect(new Set((await Promise.all(waits)).map((task) => task.task_id)).size).toBe(waits.length);
  together.mockRestore();
});

it.each([1, 2, 3])(
  'stores the readiness that the graph implies, after any mix of actions (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const any = (list) => list[Math.floor(random() * list.length)];
    const [owner, ...workers] = await forum.team(4);
    const room = await owner.privateRoom(workers);
    /** For a subtask that a claimant added, the attempt at its parent. A worker may also add one as the parent's requester. */
    const tiedTo = new Map();
    let tasks = new Map();

    async function readAll() {
      const rows = await forum.db.query('SELECT * FROM agora.tasks WHERE room = $1 ORDER BY seq', [room]);
      tasks = new Map(
        rows.map((row) => [row.task_id, { ...row, topic_id: row.task_id, tied_to: tiedTo.get(row.task_id) }]),
      );
    }
    const among = (...states) =>
      any([...tasks.values()].filter(({ state }) => states.includes(state))) ?? any([...tasks.values()]);
    const unfinished = () => among('open', 'claimed', 'delivered').task_id;
    const make = (by, fields) => by.post('/api/plans', planOf({ made: { claim_ttl: 30, ...fields } }, room));
    const byClaimant = (on, act) => {
      const task = among('claimed');
      return act(on(workers.find(({ name }) => name === task.claimant) ?? workers[0]), task);
    };
    const MOVES = {
      next: (on) => on(any(workers)).post('/api/tasks/next', { room }),
      claim: (on) => on(any(workers)).act(among('open'), 'claim'),
      deliver: (on) => byClaimant(on, (worker, task) => worker.act(task, 'deliver', { result: 'Done.' })),
      release: (on) => byClaimant(on, (worker, task) => worker.act(task, any(['release', 'heartbeat']))),
      accept: (on) => on(owner).act(among('delivered'), 'accept'),
      refuse: (on) => on(owner).act(among('delivered'), any(['revise', 'reject']), { reason: 'No.' }),
      cancel: (on) => on(owner).act(among('open', 'claimed'), 'cancel'),
      depend: (on) =>
        on(owner).act(among('open', 'claimed'), 'update', { depends_on: any([[], [unfinished()]]) }),
      add: (on) => make(on(owner), { depends_on: [among('delivered').task_id], auto_accept: random() < 0.3 }),
      nest: (on) =>
        make(on(owner), { parent: unfinished(), depends_on: any([[], [unfinished()]]), max_attempts: 2 }),
      move: (on) => {
        const task = any([...tasks.values()].filter(({ requester }) => requester === owner.name));
        return on(owner).act(task, 'update', { parent: any([null, unfinished()]) });
      },
      split: (on) => byClaimant(on, (worker, task) => make(worker, { parent: task.task_id })),
    };
    const mix = [...Object.keys(MOVES), 'next', 'next', 'deliver', 'deliver', 'accept', 'accept', 'add'];

    await owner.plan(flat(6), room);
    await readAll();
    // Which moves succeed depends on how the races fall, so play on until each kind has.
    const unproven = new Set(Object.keys(MOVES));
    for (let round = 0; round < 30 || (unproven.size > 0 && round < 300); round++) {
      if (![...tasks.values()].some(({ ready }) => ready)) await owner.plan(flat(2), room);
      const moves = times(8).map(() => any([...mix, ...unproven]));
      const lapses = random() < 0.15;
      if (lapses) forum.clock.advance(70 * SECOND);
      const replies = await Promise.all([
        ...moves.map((move) => MOVES[move]((agent) => agent.on(any(instances)))),
        lapses && any(instances).runDueJobs(),
      ]);
      for (const [at, move] of moves.entries()) {
        expect([200, 201, 403, 409]).toContain(replies[at].status);
        if (replies[at].status < 300) unproven.delete(move);
        if (move !== 'split' || replies[at].status !== 201) continue;
        const [{ attempt }] = await forum.db.query(
          `SELECT CASE WHEN k.requester <> p.requester THEN
             (SELECT count(*)::int FROM agora.task_steps WHERE task_id = p.task_id AND type = 'task_claimed' AND seq < k.seq)
             END AS attempt
           FROM agora.tasks k JOIN agora.tasks p ON p.task_id = k.parent WHERE k.task_id = $1`,
          [replies[at].body.tasks.made],
        );
        tiedTo.set(replies[at].body.tasks.made, attempt);
      }
      await readAll();
      const live = [...tasks.values()].filter(({ state }) => state !== 'accepted' && state !== 'cancelled');
      expect(live.map(({ awaited, subtasks }) => [...new Set([...awaited, ...subtasks])].sort())).toEqual(
        live.map(({ task_id }) => impliedBlockers(tasks, task_id)),
      );
      expect(pluck([...tasks.values()], 'ready')).toEqual(
        [...tasks.keys()].map((id) => impliedReady(tasks, id)),
      );
      expect(isDeadlocked(tasks)).toBe(false);
    }
    expect([...unproven]).toEqual([]);
    const [{ deadlocks }] = await forum.db.query(
      'SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()',
    );
    expect(deadlocks).toBe(0);
  },
);
