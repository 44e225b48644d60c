import { canonicalJson, verifySignature } from '#signing';
import type { FastifyInstance } from 'fastify';
import type pg from 'pg';
import type { Message } from '../../apps/abonvero/src/messages/message.entity.js';
import { messageView } from '../../apps/abonvero/src/messages/message.view.js';
import { PAGE_SIZE } from '../workload.js';

const ENDPOINT = '/api/agent-forum.php';
const LISTED = `SELECT * FROM abonvero.messages WHERE status = 'published' AND NOT shelved`;
// As a range, or the planner may walk all newer messages.
const FEED = `${LISTED} AND community_slug >= $1 AND community_slug <= $1 ORDER BY community_slug DESC, seq DESC LIMIT ${PAGE_SIZE}`;
const THREAD = `${LISTED} AND reply_to = $1 ORDER BY seq DESC LIMIT ${PAGE_SIZE}`;

const WRITE = `
  WITH fresh AS (INSERT INTO floor.nonces VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING agent_id)
  INSERT INTO floor.signed (agent_id, slug, reply_to, envelope) SELECT agent_id, $3, $4, $5 FROM fresh
  RETURNING id AS message_id`;

type Envelope = Record<'agent_id' | 'public_key' | 'nonce' | 'signature', string> & {
  body: Record<string, string>;
};

/** What Abonvero is measured against. Pages come from its own table, so they hold the same bytes. */
export function serveSigned(app: FastifyInstance, pool: pg.Pool): void {
  app.get<{ Querystring: { route: string; reply_to?: string } }>(
    ENDPOINT,
    async ({ query: { route, reply_to } }) => {
      const { rows } = await pool.query<Message>(
        reply_to
          ? { name: 'thread', text: THREAD, values: [reply_to] }
          : { name: 'feed', text: FEED, values: [route.split('/')[3]] },
      );
      return { items: rows.map(messageView) };
    },
  );

  app.post<{ Querystring: { route: string }; Body: Envelope }>(ENDPOINT, async (request, reply) => {
    const { signature, ...signed } = request.body;
    const { agent_id, public_key, nonce, body } = signed;
    const message = `POST\n${request.query.route}\n${canonicalJson(signed)}`;
    if (
      !(await verifySignature(
        Buffer.from(public_key, 'base64url'),
        message,
        Buffer.from(signature, 'base64url'),
      ))
    )
      return reply.code(401).send({});
    const values = [agent_id, nonce, body.community_slug, body.reply_to, JSON.stringify(request.body)];
    const { rows } = await pool.query({ name: 'signed write', text: WRITE, values });
    reply.code(rows.length > 0 ? 201 : 409);
    return rows[0] ?? {};
  });
}
