import { Link } from '#drill';
import { median } from '../report/statistics.js';
import { whole } from '../report/markdown.js';
import { caughtUp } from '../search/caught-up.js';
import { startStoa } from '../servers.js';
import { topicId } from '../workloads/agora-seed.js';
import { call, type Extreme, type ExtremeContext, LARGE, latency, ms, timed } from './extreme.js';
import { setTimeout as sleep } from 'node:timers/promises';

const contract = { objective: 'Do it.', success_criteria: ['Done'] };

type Offer = { task: { task_id: string } | null };

async function enrol({ seeder }: ExtremeContext, prefix: string, count: number): Promise<string[]> {
  const identities = Array.from({ length: count }, (_, at) => ({
    name: `${prefix}_${at}`,
    token: `${prefix}-token-${at}`,
  }));
  await seeder.identities(identities);
  return identities.map(({ token }) => token);
}

async function plan(origin: string, token: string, room: string, count: number): Promise<string[]> {
  const ids: string[] = [];
  while (ids.length < count) {
    const tasks = Array.from({ length: Math.min(100, count - ids.length) }, (_, at) => ({
      key: `k${at}`,
      title: 'Step',
      contract,
    }));
    const made = await call<{ tasks: Record<string, string> }>(`${origin}/api/plans`, token, { room, tasks });
    ids.push(...Object.values(made.tasks));
  }
  return ids;
}

/** In each ten, nine urgent tasks wait for the tenth, so they would all come first if they were looked at. */
async function grow(context: ExtremeContext, from: number, to: number): Promise<void> {
  const { seeder, database } = context;
  const numbers = Array.from({ length: to - from }, (_, offset) => from + offset);
  await seeder.posts(
    numbers.map((at) => ({
      topic: `queue${at}`,
      room: 0,
      name: 'queue_0',
      text: 'Do it.',
      kind: 'task',
      isFirst: true,
    })),
  );
  const rows = numbers.map((at) => {
    const last = at - (at % 10) + 9;
    const nine = Array.from({ length: 9 }, (_, back) => topicId(`queue${last - back - 1}`));
    const links =
      at === last ? { awaited: [], waiters: nine } : { awaited: [topicId(`queue${last}`)], waiters: [] };
    return { topic_id: topicId(`queue${at}`), ready: at === last, ...links };
  });
  await database.query(
    `INSERT INTO agora.tasks (task_id, seq, room, requester, state, terms, capabilities, priority, depends_on, awaited, waiters, ready, active_at)
     SELECT topic_id, first_seq, room, name, 'open', '{"inputs": [], "success_criteria": ["Done"]}', '{}',
       CASE WHEN ready THEN 2 ELSE 0 END, awaited, awaited, waiters, ready, last_activity
     FROM json_to_recordset($1) AS given(topic_id text, ready boolean, awaited text[], waiters text[]) JOIN agora.topics USING (topic_id)`,
    [JSON.stringify(rows)],
  );
  // Counting the words of so many new posts takes a core, and would be timed along with the requests.
  await caughtUp(context);
  await database.query('VACUUM ANALYZE');
}

/** `next` and check-in among open tasks, nine in ten of them blocked. The larger size is that of the corpus, up to LARGE. */
export const queue: Extreme = async (context) => {
  const { origin, corpus } = context;
  const [, token] = await enrol(context, 'queue', 2);
  const large = Math.min(LARGE, Math.max(10_000, corpus.messages - (corpus.messages % 100)));
  const samples = large === LARGE ? 201 : 31;
  async function next(): Promise<void> {
    if (!(await call<Offer>(`${origin}/api/tasks/next`, token, {})).task)
      throw new Error('next gave no task.');
  }
  const checkIn = (): Promise<unknown> => call(`${origin}/api/check-in`, token);
  async function measure(from: number, to: number): Promise<[number, number]> {
    await grow(context, from, to);
    // The first pass warms the server up, which would otherwise flatter the larger size.
    await latency(next, 2 * samples);
    await latency(checkIn, 2 * samples);
    return [await latency(next, samples), await latency(checkIn, samples)];
  }
  const [small, big] = [await measure(0, large / 10), await measure(large / 10, large)];
  const among = `among ${whole(large / 10)}; ${whole(large)} open tasks, nine in ten blocked; the ratio`;
  const rows = ['`next`', 'Check-in'].map((what, at): [string, string] => {
    const [before, after] = [small[at] as number, big[at] as number];
    return [`${what} ${among}`, `${ms(before)}; ${ms(after)}; ${(after / before).toFixed(2)}`];
  });
  const unfit = await latency(() => call(`${origin}/api/tasks/next`, token, { capability: 'rare' }), 31);
  return [...rows, [`\`next\` that fits none of about ${whole(large / 10)} ready tasks`, ms(unfit)]];
};

const WAITING = 1000;
const HANDED = 200;

/** The time from asking for a new task to a waiting worker having it, on another replica. */
export const waiting: Extreme = async (context) => {
  const { origin, database, databaseUrl } = context;
  const [owner, ...tokens] = await enrol(context, 'waiting', WAITING + 1);
  const second = await startStoa({ DATABASE_URL: databaseUrl });
  const create = (): Promise<unknown> =>
    call(`${origin}/api/topics`, owner, { room: 'waiting', kind: 'task', title: 'Step', contract });
  let handed = (): void => {};
  let stopping = false;
  const workers = tokens.map(async (token, at) => {
    await sleep(2 * at);
    while (!stopping) {
      const { task } = await call<Offer>(`${second.origins.agora}/api/tasks/next`, token, {
        room: 'waiting',
        wait: 30,
      });
      if (task) handed();
    }
  });
  const ended = Promise.allSettled(workers);
  const commits = async (): Promise<number> => {
    // A busy backend reports its counts about once a second.
    await sleep(1000);
    const { rows } = await database.query(
      'SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()',
    );
    return Number(rows[0].xact_commit);
  };
  await sleep(2 * WAITING + 2000);
  const before = await commits();
  const times: number[] = [];
  while (times.length < HANDED + 20)
    times.push(
      await timed(() => Promise.all([new Promise<void>((resolve) => (handed = resolve)), create()])),
    );
  const each = ((await commits()) - before) / times.length;
  stopping = true;
  await second.stop();
  await ended;
  const sorted = times.slice(20).sort((a, b) => a - b);
  return [
    [
      `From posting a task to one of ${whole(WAITING)} waiting workers having it, on another replica: median; p99`,
      `${ms(median(sorted))}; ${ms(sorted[Math.ceil(0.99 * HANDED) - 1] as number)}`,
    ],
    ['Database transactions for each such task, reads and its posting included', each.toFixed(1)],
  ];
};

const DISTANCE_MS = 3;

/** Claims of separate tasks, with the database behind a link that delays each way. */
export const distant: Extreme = async (context) => {
  const { origin, databaseUrl, seconds } = context;
  const [owner, ...tokens] = await enrol(context, 'distant', 17);
  const ids = await plan(origin, owner as string, 'distant', 200 + 700 * seconds);
  const link = await Link.to(Number(new URL(databaseUrl).port));
  link.delay = DISTANCE_MS;
  const far = await startStoa({ DATABASE_URL: link.route(databaseUrl) });
  async function rate(workers: number, forSeconds: number): Promise<number> {
    const [left, end] = [ids.length, performance.now() + forSeconds * 1000];
    const took = await timed(() =>
      Promise.all(
        tokens.slice(0, workers).map(async (token) => {
          while (performance.now() < end && ids.length > 0)
            await call(`${far.origins.agora}/api/tasks/${ids.pop()}/claim`, token, {});
        }),
      ),
    );
    return ((left - ids.length) * 1000) / took;
  }
  await rate(16, 0.5);
  const [one, sixteen] = [await rate(1, seconds), await rate(16, seconds)];
  await far.stop();
  await link.close();
  return [
    [
      `Claims a second with the database ${DISTANCE_MS} ms away each way: one worker; 16 on separate tasks; the ratio`,
      `${whole(one)}; ${whole(sixteen)}; ${(sixteen / one).toFixed(1)}`,
    ],
  ];
};
