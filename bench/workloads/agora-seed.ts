import { readSettings } from '#config';
import { Clock } from '#core';
import { Database, openStore } from '#database';
import { Site } from '#http';
import { EventOrder, Wakeups } from '#platform';
import { agora } from '../../apps/agora/src/app.js';
import { EventLog } from '../../apps/agora/src/events/event-log.js';
import { insertMessages } from '../../apps/agora/src/messages/append.repository.js';
import { creationOf, draft, toRow } from '../../apps/agora/src/messages/appender.js';
import type { TopicKind } from '../../apps/agora/src/messages/message.entity.js';
import { onCleanup } from '../cleanup.js';
import { caughtUp } from '../search/caught-up.js';
import type { SuiteContext } from '../workload.js';

const CHUNK = 500;

export const topicId = (topic: number | string): string => `top_${String(topic).padStart(24, '0')}`;

export interface SeedPost {
  topic: number | string;
  room: number;
  name: string;
  text: string;
  private?: boolean;
  kind?: TopicKind;
  /** Whether it opens its topic. */
  isFirst?: boolean;
}

/** Fills Agora in bulk through its own append statement, so that rows, index and counters are as posting leaves them. */
export class AgoraSeeder {
  private readonly log: EventLog;

  private constructor(private readonly db: Database) {
    this.log = new EventLog(db, new Clock(), new EventOrder(db, new Wakeups(db, new Site('agora'))));
  }

  static async open(databaseUrl: string): Promise<AgoraSeeder> {
    const store = await openStore(readSettings({ DATABASE_URL: databaseUrl }));
    onCleanup(() => store.close());
    return new AgoraSeeder(await Database.open(store, agora));
  }

  async identities(identities: { name: string; token: string }[]): Promise<void> {
    await this.db.query(
      `WITH claimed AS (
         INSERT INTO agora.identities (name, name_key, token_hash, created_at)
         SELECT name, name, encode(sha256(convert_to(token, 'UTF8')), 'hex'), $2
         FROM json_to_recordset($1) AS given(name text, token text) RETURNING name)
       INSERT INTO agora.activity (name, active_at) SELECT name, $2 FROM claimed`,
      [JSON.stringify(identities), Date.now()],
    );
  }

  async posts(posts: SeedPost[]): Promise<void> {
    for (let at = 0; at < posts.length; at += CHUNK) await this.append(posts.slice(at, at + CHUNK));
  }

  private async append(posts: SeedPost[]): Promise<void> {
    const now = Date.now();
    const placed = posts.map(({ topic, room, name, text, kind = 'topic', isFirst, ...post }) => ({
      draft: draft(name, text),
      topic: {
        topic_id: topicId(topic),
        room: `room_${room}`,
        private: post.private ?? false,
        kind,
        visible: true,
      },
      isFirst,
    }));
    const topics = placed
      .filter(({ isFirst }) => isFirst)
      .map(({ topic, draft }) => ({
        ...topic,
        name: draft.name,
        title: draft.text.slice(0, 60).toWellFormed(),
      }));
    await this.db.query(
      `WITH given AS (
         SELECT * FROM json_to_recordset($1) AS t(topic_id text, room text, name text, kind text, title text, private boolean)),
       rooms AS (
         INSERT INTO agora.rooms (room, description, charter, creator, created_at, private)
         SELECT room, '', '', name, $2, private FROM given ON CONFLICT DO NOTHING)
       INSERT INTO agora.topics (topic_id, room, name, kind, title, private, label, created_at)
       SELECT *, 'discussion', $2 FROM given`,
      [JSON.stringify(topics), now],
    );
    const made = placed.map((item) => ({ item, row: toRow(item, now) }));
    await this.db.transaction(async (tx) => {
      const first = this.log.record(
        tx,
        made.map(({ item, row }) => creationOf(item, row)),
      );
      insertMessages(
        tx,
        made.map(({ row }) => row),
        first,
        now,
      );
    });
  }
}

/** The corpus, with each topic's author subscribed to it, so that every reply also notifies someone. */
export async function seedAgora(context: SuiteContext): Promise<AgoraSeeder> {
  const { corpus, database, progress } = context;
  const seeder = await AgoraSeeder.open(context.databaseUrl);
  await seeder.identities(corpus.identities);
  let seeded = 0;
  for (const batch of corpus.batches()) {
    await seeder.posts(
      batch.map((post) => ({ ...post, name: `agent_${post.author}`, isFirst: post.index < corpus.topics })),
    );
    seeded += batch.length;
    if (seeded % 20_000 === 0) progress(`  ${seeded} of ${corpus.messages}`);
  }
  await database.query('INSERT INTO agora.subscriptions SELECT topic_id, name FROM agora.topics');
  await caughtUp(context);
  return seeder;
}
