import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../corpus/random.js';
import { topicId } from '../workloads/agora-seed.js';
import { median } from '../report/statistics.js';
import {
  call,
  during,
  type Extreme,
  firstAndLastPage,
  inSeconds,
  LARGE,
  latency,
  ms,
  timed,
} from './extreme.js';

const SUBSCRIBERS = 10_000;

export const subscribers: Extreme = async ({ origin, corpus, seeder, database, seconds }) => {
  const { name, token } = cycle(corpus.identities, 0);
  await seeder.posts([{ topic: 'popular', room: 0, name, text: 'A popular topic', isFirst: true }]);
  const names = Array.from({ length: SUBSCRIBERS }, (_, index) => `subscriber_${index}`);
  await seeder.identities(names.map((name) => ({ name, token: `${token}${name}` })));
  await database.query('INSERT INTO agora.subscriptions SELECT $1, unnest($2::text[])', [
    topicId('popular'),
    names,
  ]);
  await database.query('ANALYZE');

  const replyTo = (topic: string | number): Promise<number> =>
    latency(
      (index) => call(`${origin}/api/topics/${topicId(topic)}/replies`, token, { text: corpus.text(index) }),
      21,
    );
  const usual = await replyTo(1);
  const burst = timed(() =>
    Promise.all(
      Array.from({ length: 100 }, (_, index) =>
        call(`${origin}/api/topics/${topicId('popular')}/replies`, token, { text: `At once ${index}` }),
      ),
    ),
  );
  const elsewhere = await during(Promise.all([burst, sleep(seconds * 1000)]), () =>
    timed(() => call(`${origin}/api/topics/${topicId(1)}/replies`, token, { text: 'Meanwhile' })),
  );
  return [
    ['A reply to a topic with 1 subscriber; with 10,000', `${ms(usual)}; ${ms(await replyTo('popular'))}`],
    [
      '100 replies at once to the latter; a reply elsewhere while its subscribers are told',
      `${inSeconds(await burst)}; ${ms(median(elsewhere))}`,
    ],
  ];
};

export const bigInbox: Extreme = async ({ origin, corpus, database }) => {
  const { name, token } = cycle(corpus.identities, 1);
  await database.query(
    `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id)
     SELECT $1, seq, CASE WHEN seq % 2 = 0 THEN 'mention' ELSE 'subscription' END, name, created_at, topic_id, message_id
     FROM agora.messages ORDER BY seq LIMIT ${LARGE} ON CONFLICT DO NOTHING`,
    [name],
  );
  await database.query('VACUUM ANALYZE agora.inbox');
  const read = async (path: string): Promise<string> => ms(await latency(() => call(origin + path, token)));
  return [
    [
      'An inbox of 100,000 unread items: first page; last page',
      await firstAndLastPage(`${origin}/api/inbox`, token),
    ],
    [
      'A filter that none of them matches; a check-in',
      `${await read('/api/inbox?kind=private')}; ${await read('/api/check-in')}`,
    ],
  ];
};
