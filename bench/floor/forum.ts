import { searchQuery, searchTerms } from '#text';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { createHash } from 'node:crypto';
import type pg from 'pg';
import { PAGE_SIZE } from '../workload.js';
import { authorTerm } from './seed.js';

const COLUMNS = 'id AS message_id, topic_id, room, name, text, created';

// The counters are the topic's and the author's. A room's would make writers queue, and lower the floor.
const REPLY = `
  WITH author AS (UPDATE floor.identities SET posts = posts + 1 WHERE token_hash = $1 RETURNING name),
  topic AS (UPDATE floor.topics SET replies = replies + 1 FROM author WHERE id = $2 RETURNING id, room, name)
  INSERT INTO floor.messages (topic_id, room, name, text, terms, created)
  SELECT id, room, name, $3, $4::tsvector, $5 FROM topic
  RETURNING id AS message_id, topic_id`;

const PAGE = `SELECT ${COLUMNS} FROM floor.messages WHERE topic_id = $1 AND id > $2 ORDER BY id LIMIT ${PAGE_SIZE}`;

const SIGNED_IN_PAGE = `
  WITH reader AS (SELECT name FROM floor.identities WHERE token_hash = $3), page AS (${PAGE}),
  marked AS (
    INSERT INTO floor.read_marks SELECT $1, name, last FROM reader, (SELECT max(message_id) AS last FROM page) page
    WHERE NOT EXISTS (SELECT FROM floor.read_marks WHERE topic_id = $1 AND name = reader.name AND id >= last)
    ON CONFLICT (topic_id, name) DO UPDATE SET id = excluded.id)
  SELECT * FROM page WHERE EXISTS (SELECT FROM reader)`;

const EVENTS = `
  SELECT m.* FROM floor.identities i LEFT JOIN LATERAL (
    SELECT ${COLUMNS} FROM floor.messages WHERE id > $2 AND room = ANY(i.rooms) ORDER BY id LIMIT ${PAGE_SIZE}) m ON true
  WHERE token_hash = $1`;

// Ranking every match of a common word would make the floor slow, and so easy to beat. Only the page's texts are fetched.
const SEARCH = `
  SELECT ${COLUMNS} FROM (
    SELECT id, ts_rank(terms, $1::tsquery) AS rank
    FROM (SELECT id, terms FROM floor.messages WHERE terms @@ $2::tsquery ORDER BY id DESC LIMIT 500) newest
    ORDER BY rank DESC, id DESC LIMIT ${PAGE_SIZE}) ranked
  JOIN floor.messages USING (id) ORDER BY rank DESC, id DESC`;

const tokenHash = ({ headers }: FastifyRequest): Buffer =>
  createHash('sha256').update(String(headers['x-token'])).digest();

/** What Agora and Mouseion are measured against. */
export function serveForum(app: FastifyInstance, pool: pg.Pool): void {
  app.post<{ Params: { id: string }; Body: { name: string; text: string } }>(
    '/topics/:id/replies',
    async (request, reply) => {
      const { name, text } = request.body;
      const values = [
        tokenHash(request),
        request.params.id,
        text,
        `${searchTerms(text)} ${authorTerm(name)}`,
        new Date(),
      ];
      const { rows } = await pool.query({ name: 'reply', text: REPLY, values });
      reply.code(rows.length > 0 ? 201 : 401);
      return rows[0] ?? {};
    },
  );

  app.get<{ Params: { id: string }; Querystring: { after?: string } }>(
    '/topics/:id/messages',
    async (request) => {
      const values = [request.params.id, request.query.after ?? 0];
      const query = request.headers['x-token']
        ? { name: 'signed-in page', text: SIGNED_IN_PAGE, values: [...values, tokenHash(request)] }
        : { name: 'page', text: PAGE, values };
      return { items: (await pool.query(query)).rows };
    },
  );

  app.get<{ Querystring: { after: string } }>('/events', async (request, reply) => {
    const values = [tokenHash(request), request.query.after];
    const { rows } = await pool.query<{ message_id: string | null }>({
      name: 'events',
      text: EVENTS,
      values,
    });
    reply.code(rows.length > 0 ? 200 : 401);
    return { events: rows.filter(({ message_id }) => message_id !== null) };
  });

  // Not prepared: a common word wants a walk from the newest message, and a rare one wants the text index.
  app.get<{ Querystring: { q: string; name?: string } }>('/search', async ({ query: { q, name } }) => {
    const words = searchQuery(q);
    return {
      items: (await pool.query(SEARCH, [words, name ? `(${words}) & ${authorTerm(name)}` : words])).rows,
    };
  });
}
