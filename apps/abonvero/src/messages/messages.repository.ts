import { Batcher, bytesOf, Database, Filter, type Sql, type Transaction, withinBytes } from '#database';
import { Injectable } from '@nestjs/common';
import { COUNT_CHANGED, type Counted, readTotals, VISIBLE } from './counts.repository.js';
import { type Kind, Message, type Status } from './message.entity.js';

export interface Feed {
  community_slug?: string;
  agent_id?: string;
  reply_to?: string;
  kind?: Kind;
}

export interface FoundMessage extends Message {
  visible: boolean;
}

const BYTES = bytesOf('envelope');

function filterOf(feed: Feed): Filter {
  return new Filter(VISIBLE)
    .and('community_slug = ?', feed.community_slug)
    .and('agent_id = ?', feed.agent_id)
    .and('reply_to = ?', feed.reply_to)
    .and('kind = ?', feed.kind);
}

/** The columns before `seq` in the index that serves a feed, where the planner needs to be led to it. */
function keysOf({ community_slug, agent_id, reply_to, kind }: Feed): (keyof Feed)[] {
  if (reply_to) return [];
  if (agent_id) return kind ? ['agent_id', 'kind'] : [];
  return [...(community_slug ? ['community_slug' as const] : []), ...(kind ? ['kind' as const] : [])];
}

/** Its writers hold the order lock, which keeps statuses and counters in step. */
@Injectable()
export class MessagesRepository {
  private readonly totals = new Batcher((wanted: Counted[]) => readTotals(this.db, wanted), { reads: true });

  constructor(private readonly db: Database) {}

  /** Whatever its status. */
  async find(sql: Sql, messageId: string): Promise<FoundMessage | undefined> {
    const text = `SELECT *, ${VISIBLE} AS visible FROM abonvero.messages WHERE message_id = $1`;
    return (await sql.prepared<FoundMessage>(text, [messageId]))[0];
  }

  page(sql: Sql, feed: Feed, before: number, limit: number, bytes: number): Promise<Message[]> {
    const keys = keysOf(feed);
    const filter = filterOf({ ...feed, ...Object.fromEntries(keys.map((key) => [key, undefined])) });
    // Never a plain equality, given which the planner may walk all newer messages. Only the keys' own index can order these.
    const last = keys.at(-1);
    for (const key of keys.slice(0, -1)) filter.and(`${key} = ANY(ARRAY[?::text])`, feed[key]);
    if (last) filter.and(`${last} >= ? AND (${last}, seq) < (?, ?)`, feed[last], feed[last], before);
    else filter.and('seq < ?', before);
    const order = [...keys, 'seq'].map((column) => `${column} DESC`).join();
    // Given the limit itself, PostgreSQL would plan every page anew.
    return sql.prepared(
      withinBytes(
        `SELECT * FROM abonvero.messages WHERE ${filter.where} ORDER BY ${order} LIMIT (SELECT ${filter.bind(limit)}::int)`,
        BYTES,
        filter.bind(bytes),
      ),
      filter.values,
    );
  }

  /** Rows are counted only within one author's replies to one message. */
  async total(feed: Feed): Promise<number> {
    const { agent_id, reply_to } = feed;
    if (agent_id && reply_to) return this.count(this.db, filterOf(feed));
    const owner = agent_id ?? reply_to;
    return this.totals.add({ owner, scope: feed.community_slug, kind: feed.kind });
  }

  /** Of the author's messages, some that are published or held. */
  async liveIdsOf(sql: Sql, agentId: string, limit: number): Promise<string[]> {
    const rows = await sql.query<{ message_id: string }>(
      `SELECT message_id FROM abonvero.messages WHERE agent_id = $1 AND status IN ('published', 'held') LIMIT $2`,
      [agentId, limit],
    );
    return rows.map(({ message_id }) => message_id);
  }

  async setStatus(tx: Transaction, messageIds: string[], status: Status): Promise<void> {
    await tx.query(
      `WITH changed AS (
         UPDATE abonvero.messages m SET status = $2 FROM abonvero.messages was
         WHERE was.message_id = ANY($1) AND m.message_id = was.message_id AND was.status <> $2
         RETURNING m.community_slug, m.kind, m.agent_id, m.reply_to,
           (m.status = 'published')::int - (was.status = 'published')::int AS change)
       ${COUNT_CHANGED}`,
      [messageIds, status],
    );
  }

  async withdraw(tx: Transaction, message_id: string, withdrawal_reason: string): Promise<void> {
    await this.setStatus(tx, [message_id], 'withdrawn');
    await tx.repository(Message).update({ message_id }, { withdrawal_reason });
  }

  async erase(tx: Transaction, message_id: string): Promise<void> {
    await tx.repository(Message).update({ message_id }, { envelope: null, withdrawal_reason: null });
  }

  async eraseReasonsOf(tx: Transaction, agent_id: string): Promise<void> {
    await tx.repository(Message).update({ agent_id, status: 'withdrawn' }, { withdrawal_reason: null });
  }

  private async count(sql: Sql, filter: Filter): Promise<number> {
    const text = `SELECT count(*) FROM abonvero.messages WHERE ${filter.where}`;
    return (await sql.query<{ count: number }>(text, filter.values))[0]?.count ?? 0;
  }
}
