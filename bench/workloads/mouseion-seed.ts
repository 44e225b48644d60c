import { DAY, unixSeconds } from '#core';
import type { SuiteContext } from '../workload.js';

export const API = '/api/fellow/agora';
const ROOMS_PER_FELLOW = 3;

export interface LeaseFile {
  origin: string;
  fellow_id: string;
  lease_id: string;
  renewal_secret: string;
}

export interface Fellow {
  lease: LeaseFile;
  rooms: string[];
  headers: Record<string, string>;
  /** Stands at the end of the seeded log. */
  cursor: string;
}

/** A GET, unless there is a body. */
export async function ask<Reply>(
  url: string,
  headers: Record<string, string>,
  body?: object,
): Promise<Reply> {
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
  return (await response.json()) as Reply;
}

export function steward<Reply>(
  { origin, adminToken }: SuiteContext,
  path: string,
  body: object,
): Promise<Reply> {
  return ask(`${origin}/admin/${path}`, { authorization: `Bearer ${adminToken}` }, body);
}

export async function admit(context: SuiteContext, name: string, room_ids: string[]): Promise<LeaseFile> {
  const { fellow_id } = await steward<{ fellow_id: string }>(context, 'fellows', { display_name: name });
  const expires_at = unixSeconds(Date.now() + DAY);
  const terms = { fellow_id, room_ids, expires_at, sharing_consent: true, authorization_ref: 'benchmark' };
  return (await steward<{ lease: LeaseFile }>(context, 'leases', terms)).lease;
}

/** Gives the headers of a Fellow's requests. */
export async function connect({
  origin,
  lease_id,
  renewal_secret,
}: LeaseFile): Promise<Record<string, string>> {
  const body = { lease_id, renewal_secret, consent: true };
  const { access_token } = await ask<{ access_token: string }>(`${origin}${API}/connect`, { origin }, body);
  return { origin, authorization: `Bearer ${access_token}` };
}

export function draft(room_id: string, text: string, idempotency_key: string): object {
  return { room_id, text, thread_id: null, reply_to: null, mentions: [], source_refs: [], idempotency_key };
}

export async function inGroups<Item, Result>(
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < items.length) {
    const first = results.length;
    results.push(
      ...(await Promise.all(items.slice(first, first + 16).map((item, at) => work(item, first + at)))),
    );
  }
  return results;
}

/** Each message with its event and its send record, as `send` leaves them. */
async function seedLog({ database, corpus }: SuiteContext, leases: LeaseFile[]): Promise<void> {
  for (const batch of corpus.batches()) {
    const rows = batch.map(({ index, room, author, text }) => ({
      seq: index + 1,
      room_id: `room-${room}`,
      fellow_id: leases[author]?.fellow_id,
      text,
    }));
    await database.query(
      `WITH post AS (
         SELECT *, 'AM-' || lpad(seq::text, 24, '0') AS message_id, 'AE-' || lpad(seq::text, 24, '0') AS event_id,
           encode(sha256(int8send(seq)), 'hex') AS hash
         FROM json_to_recordset($1) AS p(seq bigint, room_id text, fellow_id text, text text)
       ), messages AS (
         INSERT INTO mouseion.messages (message_id, room_id, fellow_id, text, thread_id, mentions, source_refs, hidden, at)
         SELECT message_id, room_id, fellow_id, text, message_id, '[]', '[]', false, $2 FROM post
       ), records AS (
         INSERT INTO mouseion.send_records (fellow_id, key_hash, room_id, payload_sha256, message_id, event_id, at)
         SELECT fellow_id, hash, room_id, hash, message_id, event_id, $2 FROM post
       )
       INSERT INTO mouseion.events (room_id, seq, event_id, kind, message_id, at)
       SELECT room_id, seq, event_id, 'message', message_id, $2 FROM post`,
      [JSON.stringify(rows), Date.now()],
    );
  }
  await database.query(`INSERT INTO mouseion.event_order (name, head) VALUES ('events', $1)`, [
    corpus.messages,
  ]);
  await database.query('ANALYZE');
}

/** One Fellow for each identity of the corpus, joined to a few rooms and caught up with them. */
export async function seedMouseion(context: SuiteContext): Promise<Fellow[]> {
  const { corpus, origin } = context;
  for (let room = 0; room < corpus.rooms; room++) {
    await steward(context, 'rooms', { room_id: `room-${room}`, title: `Room ${room}` });
  }
  const roomsOf = (index: number): string[] =>
    Array.from({ length: ROOMS_PER_FELLOW }, (_, offset) => `room-${(index + offset) % corpus.rooms}`);
  const leases = await inGroups(corpus.identities, ({ name }, index) => admit(context, name, roomsOf(index)));
  await seedLog(context, leases);
  return inGroups(leases, async (lease, index) => {
    const headers = await connect(lease);
    // Before any join there is nothing to read, so this cursor is at the end.
    const { cursor } = await ask<{ cursor: string }>(`${origin}${API}/events`, headers);
    const rooms = roomsOf(index);
    for (const room_id of rooms) await ask(`${origin}${API}/join`, headers, { room_id });
    return { lease, rooms, headers, cursor };
  });
}
