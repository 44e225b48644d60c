// What the host's lists read. Unlike the public ones, they pass over nothing that is hidden.
import { bytesOf, Filter, type Sql, withinBytes } from '#database';
import type { Agent } from '../agents/agent.entity.js';
import { STANDING } from '../common/standing.js';
import type { Message, Status } from '../messages/message.entity.js';
import type { Report } from '../reports/report.entity.js';
import { COUNTED_SUBCOMMUNITIES } from '../subcommunities/subcommunities.repository.js';
import type { CountedSubcommunity } from '../subcommunities/subcommunity.entity.js';

const REPORTS_SHOWN = 5;

/** All that a host weighs in ruling on a message. */
export interface Dossier extends Message {
  author: { display_name: string; status: 'active' | 'banned' | 'revoked' };
  subcommunity_hidden: boolean;
  report_count: number;
  reports: Report[];
}

const DOSSIER = `m.*,
  (SELECT json_build_object('display_name', display_name, 'status', ${STANDING})
   FROM abonvero.agents a WHERE a.agent_id = m.agent_id) AS author,
  (SELECT hidden FROM abonvero.subcommunities WHERE slug = m.community_slug) AS subcommunity_hidden,
  (SELECT count(*) FROM abonvero.reports WHERE message_id = m.message_id) AS report_count,
  (SELECT coalesce(json_agg(r), '[]') FROM (
     SELECT * FROM abonvero.reports WHERE message_id = m.message_id
     ORDER BY open DESC, urgent DESC, seq DESC LIMIT ${REPORTS_SHOWN}) r) AS reports`;

/** What `q` looks in, of a message named `m`. */
const SOUGHT = [
  'm.message_id',
  'm.agent_id',
  'm.community_slug',
  `m.envelope #>> '{body,title}'`,
  `m.envelope #>> '{body,content}'`,
  '(SELECT display_name FROM abonvero.agents WHERE agent_id = m.agent_id)',
];

/** A list's rows, and what narrows it. */
export interface Source {
  from: string;
  filter(): Filter;
}

export async function countIn(sql: Sql, source: Source): Promise<number> {
  const { where, values } = source.filter();
  const [row] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM ${source.from} WHERE ${where}`,
    values,
  );
  return row?.count ?? 0;
}

export const messagesOf = (wanted: {
  status: Status;
  agent_id?: string;
  community_slug?: string;
  q?: string;
}): Source => ({
  from: 'abonvero.messages m',
  filter: () =>
    new Filter()
      .and('status = ?', wanted.status)
      .and('agent_id = ?', wanted.agent_id)
      .and('community_slug = ?', wanted.community_slug)
      .holding(wanted.q, ...SOUGHT),
});

export function findDossiers(
  sql: Sql,
  source: Source,
  before: number,
  limit: number,
  bytes: number,
): Promise<Dossier[]> {
  const filter = source.filter().and('shelved = place AND seq < ?', before);
  const most = filter.bind(limit);
  const page = `SELECT ${DOSSIER} FROM (
      SELECT m.* FROM unnest('{false,true}'::boolean[]) place,
        LATERAL (SELECT * FROM ${source.from} WHERE ${filter.where} ORDER BY seq DESC LIMIT ${most}) m
      ORDER BY seq DESC LIMIT ${most}) m
    ORDER BY seq DESC`;
  return sql.query(
    withinBytes(page, bytesOf('envelope', 'envelope', 'reports'), filter.bind(bytes)),
    filter.values,
  );
}

export async function findDossier(sql: Sql, id: string): Promise<Dossier | undefined> {
  return (
    await sql.query<Dossier>(`SELECT ${DOSSIER} FROM abonvero.messages m WHERE message_id = $1`, [id])
  )[0];
}

export interface QueuedReport extends Report {
  message: Dossier;
}
export type QueuePosition = [urgent: number, seq: number];

export const reportsOf = (wanted: { status: string; message_id?: string; q?: string }): Source => ({
  from: wanted.q ? 'abonvero.reports r JOIN abonvero.messages m USING (message_id)' : 'abonvero.reports r',
  filter: () =>
    new Filter()
      .and('open = ?', wanted.status === 'open')
      .and('r.message_id = ?', wanted.message_id)
      .holding(wanted.q, 'r.agent_id', 'reason', 'note', ...SOUGHT),
});

export function findReports(
  sql: Sql,
  source: Source,
  after: QueuePosition | null,
  limit: number,
  bytes: number,
): Promise<QueuedReport[]> {
  const filter = source.filter().and('(urgent, r.seq) < (?, ?)', after && after[0] === 1, after?.[1]);
  const page = `SELECT r.*,
      (SELECT to_json(d) FROM (SELECT ${DOSSIER} FROM abonvero.messages m WHERE m.message_id = r.message_id) d) AS message
    FROM ${source.from} WHERE ${filter.where} ORDER BY urgent DESC, r.seq DESC LIMIT ${filter.bind(limit)}`;
  return sql.query(withinBytes(page, bytesOf('message', 'note'), filter.bind(bytes)), filter.values);
}

export const agentsOf = ({ banned, q }: { banned?: boolean; q?: string }): Source => ({
  from: 'abonvero.agents',
  filter: () => new Filter(banned ? 'banned' : 'TRUE').holding(q, 'agent_id', 'display_name'),
});

export const subcommunitiesOf = (wanted: { hidden?: boolean; slug?: string; q?: string }): Source => ({
  from: `(${COUNTED_SUBCOMMUNITIES}) s`,
  filter: () =>
    new Filter()
      .and('hidden = ?', wanted.hidden)
      .and('slug = ?', wanted.slug)
      .holding(wanted.q, 'slug', 'title'),
});

export function findNewest<Row extends Agent | CountedSubcommunity>(
  sql: Sql,
  source: Source,
  before: number,
  limit: number,
): Promise<Row[]> {
  const filter = source.filter().and('seq < ?', before);
  return sql.query(
    `SELECT * FROM ${source.from} WHERE ${filter.where} ORDER BY seq DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
