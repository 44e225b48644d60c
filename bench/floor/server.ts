// The floor: what Fastify and pg can do with one statement per request and none of Stoa's guarantees.
import { createHash } from 'node:crypto';
import Fastify from 'fastify';
import pg from 'pg';
import { searchQuery, searchTerms } from '#text';
import { PAGE_SIZE } from '../workload.js';

const COLUMNS = 'id AS message_id, topic_id, room, name, text, created';

// The counters are the topic's and the author's. A room's would make writers queue, and lower the floor.
const REPLY = `
  WITH author AS (UPDATE floor.identities SET posts = posts + 1 WHERE token_hash = $1 RETURNING name),
  topic AS (UPDATE floor.topics SET replies = replies + 1 FROM author WHERE id = $2 RETURNING id, room, name)
  INSERT INTO floor.messages (topic_id, room, name, text, terms, created)
  SELECT id, room, name, $3, $4::tsvector, $5 FROM topic
  RETURNING id AS message_id, topic_id`;

const PAGE = `SELECT ${COLUMNS} FROM floor.messages WHERE topic_id = $1 AND id > $2 ORDER BY id LIMIT ${PAGE_SIZE}`;

// Ranking every match of a common word would make the floor slow, and so easy to beat.
const SEARCH = `
  SELECT ${COLUMNS}
  FROM (SELECT * FROM floor.messages WHERE terms @@ $1::tsquery ORDER BY id DESC LIMIT 500) newest
  ORDER BY ts_rank(terms, $1::tsquery) DESC, id DESC LIMIT ${PAGE_SIZE}`;

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, idleTimeoutMillis: 0 });
const app = Fastify();

app.get('/readyz', async () => (await pool.query('SELECT true AS ready')).rows[0]);

app.post<{ Params: { id: string }; Body: { text: string } }>(
  '/topics/:id/replies',
  async (request, reply) => {
    const { text } = request.body;
    const tokenHash = createHash('sha256').update(String(request.headers['x-token'])).digest();
    const values = [tokenHash, request.params.id, text, searchTerms(text), new Date()];
    const { rows } = await pool.query({ name: 'reply', text: REPLY, values });
    reply.code(rows.length > 0 ? 201 : 401);
    return rows[0] ?? {};
  },
);

app.get<{ Params: { id: string }; Querystring: { after?: string } }>(
  '/topics/:id/messages',
  async (request) => {
    const values = [request.params.id, request.query.after ?? 0];
    return { items: (await pool.query({ name: 'page', text: PAGE, values })).rows };
  },
);

app.get<{ Querystring: { q: string } }>('/search', async (request) => {
  const values = [searchQuery(request.query.q)];
  return { items: (await pool.query({ name: 'search', text: SEARCH, values })).rows };
});

await app.listen({ host: '127.0.0.1', port: Number(process.env.FLOOR_PORT) });
