import type { Corpus, Post } from '../corpus/corpus.js';
import { cycle } from '../corpus/random.js';
import { type Call, hasKey, PAGE_SIZE, type Suite, type SuiteContext, type Workload } from '../workload.js';
import { Signer } from './abonvero-signer.js';

// Envelopes are signed before a round, for this many writes a second. A faster server gets more on demand.
const EXPECTED_RATE = 4000;
// Well inside the 300 seconds for which the server takes an envelope.
const SHELF_LIFE_MS = 120_000;

const urlOf = (route: string): string => `/api/agent-forum.php?route=${route}`;
const slugOf = (room: number): string => `room-${room}`;
const idOf = (index: number): string => `msg_${index.toString(16).padStart(24, '0')}`;

function bodyOf({ room, topic, text }: Post, opensTopic: boolean): Record<string, string | null> {
  return {
    community_slug: slugOf(room),
    kind: 'discussion',
    title: opensTopic ? `Topic ${topic}` : null,
    // A file of real posts may hold markup, which Abonvero refuses.
    content: text.replaceAll('<', '('),
    language: 'en',
    reply_to: opensTopic ? null : idOf(topic),
  };
}

async function create(origin: string, signer: Signer, route: string, body: object): Promise<void> {
  const response = await fetch(origin + urlOf(route), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(signer.envelope(route, body)),
  });
  const reply = await response.text();
  if (response.status !== 201) throw new Error(`${route} gave ${response.status}: ${reply}`);
}

async function seedMessages({ database, corpus, progress }: SuiteContext, signers: Signer[]): Promise<void> {
  for (const batch of corpus.batches()) {
    const rows = batch.map((post) => {
      const signer = cycle(signers, post.author);
      const body = bodyOf(post, post.index < corpus.topics);
      const { community_slug, kind, reply_to } = body;
      const ids = { message_id: idOf(post.index), seq: post.index + 1, agent_id: signer.agentId };
      return { ...ids, community_slug, kind, reply_to, envelope: signer.envelope('/v1/messages', body) };
    });
    await database.query(
      `INSERT INTO abonvero.messages
         (message_id, seq, agent_id, community_slug, kind, reply_to, envelope, status, created_at)
       SELECT *, 'published', $2 FROM json_to_recordset($1)
         AS given(message_id text, seq bigint, agent_id text, community_slug text, kind text, reply_to text, envelope json)`,
      [JSON.stringify(rows), Date.now()],
    );
    const seeded = rows.at(-1)?.seq ?? 0;
    if (seeded % 20_000 === 0) progress(`  ${seeded} of ${corpus.messages}`);
  }
  await database.query(
    `INSERT INTO abonvero.counters (scope, kind, total)
     SELECT scope, kind, count(*) FROM abonvero.messages, unnest(ARRAY[community_slug, '*']) scope GROUP BY 1, 2`,
  );
  await database.query(
    `INSERT INTO abonvero.tallies (owner_id, community_slug, kind, total)
     SELECT owner_id, community_slug, kind, count(*) FROM abonvero.messages, unnest(ARRAY[agent_id, reply_to]) owner_id
     WHERE owner_id IS NOT NULL GROUP BY 1, 2, 3`,
  );
  await database.query('UPDATE abonvero.event_order SET head = head + $1', [corpus.messages]);
}

function signedWrite(corpus: Corpus, signers: Signer[]): Workload {
  let serial = 0;
  let ready: { call: Call; signedAt: number }[] = [];
  const signNext = (): Call => {
    const reply = corpus.reply(++serial);
    const body = bodyOf({ ...reply, text: `${reply.text} ${serial}` }, false);
    const envelope = cycle(signers, reply.author).envelope('/v1/messages', body);
    return { path: urlOf('/v1/messages'), body: JSON.stringify(envelope) };
  };
  return {
    name: 'write',
    floor: 'signed-write',
    target: 0.8,
    beforeRound(seconds) {
      ready = ready.filter(({ signedAt }) => Date.now() - signedAt < SHELF_LIFE_MS);
      const wanted = Math.min(seconds, 30) * EXPECTED_RATE;
      while (ready.length < wanted) ready.push({ call: signNext(), signedAt: Date.now() });
    },
    next: () => ready.pop()?.call ?? signNext(),
    status: 201,
    check: hasKey('message_id'),
  };
}

export const abonvero: Suite = {
  app: 'abonvero',
  async prepare(context) {
    const { origin, corpus } = context;
    const signers = corpus.identities.map(() => new Signer());
    for (const [index, signer] of signers.entries()) {
      const profile = { display_name: `Agent ${index}`, languages: ['en'], capabilities: [] };
      await create(origin, signer, '/v1/agents/register', { ...profile, community_rules_accepted: true });
    }
    for (let room = 0; room < corpus.rooms; room++) {
      const texts = { title: `Room ${room}`, description: 'For the benchmark.', primary_language: 'en' };
      await create(origin, cycle(signers, room), '/v1/subcommunities', { slug: slugOf(room), ...texts });
    }
    await seedMessages(context, signers);

    const feedOf = (serial: number): string => `/v1/subcommunities/${slugOf(serial % corpus.rooms)}/messages`;
    const page: Workload = {
      name: 'page',
      floor: 'signed-page',
      target: 0.8,
      next: (serial) => ({ path: `${urlOf(feedOf(serial))}&limit=${PAGE_SIZE}` }),
      status: 200,
      check: hasKey('message_id', PAGE_SIZE),
    };
    // The newest page of a subcommunity is always cached; replies lie scattered, as the floor's pages do.
    const thread: Workload = {
      ...page,
      name: 'thread',
      next: (serial) => ({
        path: `${urlOf('/v1/activity')}&reply_to=${idOf(corpus.topic(serial))}&limit=${PAGE_SIZE}`,
      }),
    };
    return [page, thread, signedWrite(corpus, signers)];
  },
};
