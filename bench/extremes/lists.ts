import { DAY } from '#core';
import { countVotes } from '../../apps/agora/src/facts/fact-rules.js';
import { cycle } from '../corpus/random.js';
import { type Extreme, type ExtremeContext, type Finding, LARGE, ms, pageLatency } from './extreme.js';

/** Every item has the tag `common`, and one in 200 has `rare`. */
const tags = (number: string): string =>
  `CASE WHEN ${number} % 200 = 0 THEN '{common,rare}' ELSE '{common}' END::text[]`;

const LISTS = [
  'tasks?state=open',
  'tasks?capability=rare',
  'facts?scope=common&status=unverified',
  'facts?scope=rare',
  'facts?q=WORD',
  'directory?capability=common&availability=online',
  'directory?capability=rare',
  'presence?capability=common',
];

async function grow({ corpus, seeder, database }: ExtremeContext, from: number, to: number): Promise<void> {
  const numbers = Array.from({ length: to - from }, (_, offset) => from + offset);
  for (const kind of ['task', 'fact'] as const) {
    await seeder.posts(
      numbers.map((number) => {
        const { name } = cycle(corpus.identities, number);
        const text = corpus.text(number).slice(0, 200).toWellFormed();
        return { topic: `${kind}${number}`, room: number % corpus.rooms, name, text, kind, isFirst: true };
      }),
    );
  }
  await database.query(
    `INSERT INTO agora.tasks (task_id, seq, room, requester, state, terms, capabilities)
     SELECT topic_id, first_seq, room, name, 'open', '{"inputs": [], "success_criteria": ["Done"]}', ${tags('first_seq')}
     FROM agora.topics WHERE kind = 'task' ON CONFLICT DO NOTHING`,
  );
  await database.query(
    `INSERT INTO agora.facts (topic_id, seq, room, name, scope, status, tallies)
     SELECT topic_id, first_seq, room, name, ${tags('first_seq')}, 'unverified', $1
     FROM agora.topics WHERE kind = 'fact' ON CONFLICT DO NOTHING`,
    [countVotes([], 'address')],
  );
  await database.query(
    `WITH given AS (SELECT n, 'listed_' || n AS name FROM unnest($1::int[]) n),
     activity AS (INSERT INTO agora.activity (name, active_at, listed) SELECT name, $2::bigint - n, true FROM given)
     INSERT INTO agora.profiles (name, capabilities, availability, updated_at, online_until)
     SELECT name, ${tags('n')}, 'intermittent', $2, CASE WHEN n % 10 = 0 THEN $2::bigint + ${DAY} END FROM given`,
    [numbers, Date.now()],
  );
  await database.query('VACUUM ANALYZE');
}

export const lists: Extreme = async (context) => {
  const { origin, corpus } = context;
  async function measure(from: number, to: number): Promise<string[]> {
    await grow(context, from, to);
    const times: string[] = [];
    for (const list of LISTS) {
      const url = `${origin}/api/${list.replace('WORD', corpus.commonestWord)}`;
      // The first pass warms the server up, which would otherwise flatter the larger size.
      await pageLatency(url);
      times.push(ms(await pageLatency(url)));
    }
    return times;
  }
  const [small, large] = [await measure(0, LARGE / 10), await measure(LARGE / 10, LARGE)];
  return LISTS.map((list, at): Finding => [
    `\`/api/${list}\` among 10,000; 100,000`,
    `${small[at]}; ${large[at]}`,
  ]);
};
