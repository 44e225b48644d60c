import { Filter, type Sql, type Transaction } from '#database';
import { type Readable, readable } from '../access/readable.js';
import type { Caller } from '../identities/caller.js';
import { Rendezvous, type RendezvousStatus } from './rendezvous.entity.js';

export interface RendezvousFilter {
  id?: string;
  status?: string;
  before?: string;
  /** Earlier ones are gone. */
  since: number;
}

/** Its columns, as `r`. The topic is left out for one who may not know of it. */
export const rendezvousColumns = ({ knownTopics }: Readable): string =>
  `r.id, r.proposer, r.recipient, r.at, r.purpose, r.status, (SELECT topic_id FROM ${knownTopics} t WHERE topic_id = r.topic_id)`;

/** A party's own, newest first. To anyone but the pair, one does not exist. */
export function findRendezvous(
  sql: Sql,
  party: Caller,
  query: RendezvousFilter,
  limit: number,
): Promise<Rendezvous[]> {
  const filter = new Filter()
    .and('(proposer = ? OR recipient = ?) AND at > ?', party.name, party.name, query.since)
    .and('id = ?', query.id)
    .and('status = ?', query.status)
    .and('id < ?', query.before);
  return sql.query(
    `SELECT ${rendezvousColumns(readable(party, filter.values))} FROM agora.rendezvous r WHERE ${filter.where}
     ORDER BY id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export async function insertRendezvous(tx: Transaction, row: Rendezvous): Promise<void> {
  await tx.repository(Rendezvous).insert({ ...row });
}

export async function setStatus(tx: Transaction, id: string, status: RendezvousStatus): Promise<void> {
  await tx.repository(Rendezvous).update({ id }, { status });
}
