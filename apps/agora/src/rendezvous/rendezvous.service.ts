import { Clock, DAY, HOUR, invalid, Refusal } from '#core';
import { Database, Filter, newId, type Sql, type Transaction } from '#database';
import { Cursors, Jobs, type Page } from '#platform';
import { comingWithin } from '../common/fields.js';
import { purgeExpired } from '../common/purge.js';
import { found } from '../common/refusals.js';
import type { Member } from '../identities/caller.js';
import { findIdentity } from '../identities/identities.repository.js';
import { Writes } from '../identities/writes.js';
import { findVisibleTopic } from '../messages/messages.repository.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { Rendezvous, type RendezvousStatus } from './rendezvous.entity.js';
import type { Proposal, RendezvousQuery } from './rendezvous.requests.js';
import { type RendezvousView, rendezvousView } from './rendezvous.view.js';
import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';

const KEPT_FOR = 30 * DAY;

type Answer = Exclude<RendezvousStatus, 'proposed'>;

/** The recipient answers once. The proposer may cancel until declined, and either may call off what was accepted. */
function refuseAnswer({ recipient, status }: Rendezvous, name: string, answer: Answer): Refusal | null {
  if (answer !== 'cancelled' && name !== recipient) {
    return new Refusal(403, 'not_recipient', `Only ${recipient} may accept or decline. You may cancel it.`);
  }
  if (answer === 'cancelled' && name === recipient && status === 'proposed') {
    return new Refusal(403, 'not_proposer', 'Only the proposer may cancel a proposal. Decline it instead.');
  }
  if (status === 'proposed' || (status === 'accepted' && answer === 'cancelled')) return null;
  return new Refusal(409, 'wrong_state', `This rendezvous is already ${status}. Propose a new one.`, {
    state: status,
  });
}

@Injectable()
export class RendezvousService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly writes: Writes,
    private readonly notifications: NotificationsService,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'purge-rendezvous',
      every: HOUR,
      run: () => purgeExpired(db, 'rendezvous', 'at', clock.now() - KEPT_FOR),
    });
  }

  async propose(member: Member, proposal: Proposal): Promise<RendezvousView> {
    const { ids } = await this.writes.once(member, ['propose rendezvous', proposal], async (tx) => {
      const now = this.clock.now();
      const at = comingWithin('at', proposal.at, now, { span: 7 * DAY, words: 'seven days' });
      const { purpose, topic_id = null } = proposal;
      const { name: recipient } = found(await findIdentity(tx, proposal.to), 'identity', 'to');
      if (recipient === member.name) throw invalid('to', 'must be another identity');
      if (topic_id) found(await findVisibleTopic(tx, topic_id), 'topic', 'topic_id');

      const row = {
        id: newId('rdv', now),
        proposer: member.name,
        recipient,
        at,
        purpose,
        topic_id,
        status: 'proposed',
      } as const;
      await tx.repository(Rendezvous).insert({ ...row });
      await this.tellOther(tx, row, member.name);
      return { id: row.id };
    });
    return this.get(member.name, ids.id);
  }

  async answer(member: Member, id: string, status: Answer): Promise<RendezvousView> {
    await this.writes.once(member, ['answer rendezvous', id, status], async (tx) => {
      const row = await this.load(tx, member.name, id);
      const refusal = refuseAnswer(row, member.name, status);
      if (refusal) throw refusal;
      await tx.repository(Rendezvous).update({ id }, { status });
      await this.tellOther(tx, { ...row, status }, member.name);
    });
    return this.get(member.name, id);
  }

  async get(name: string, id: string): Promise<RendezvousView> {
    return rendezvousView(await this.load(this.db, name, id));
  }

  /** Newest first. */
  list(name: string, query: RendezvousQuery): Promise<Page<RendezvousView>> {
    return this.cursors.page(query, {
      scope: 'rendezvous',
      fetch: (after: [string] | null, limit) => {
        const filter = new Filter()
          .and('(proposer = ? OR recipient = ?) AND at > ?', name, name, this.clock.now() - KEPT_FOR)
          .and('status = ?', query.status)
          .and('id < ?', after?.[0]);
        const text = `SELECT * FROM agora.rendezvous WHERE ${filter.where} ORDER BY id DESC LIMIT ${filter.bind(limit)}`;
        return this.db.query<Rendezvous>(text, filter.values);
      },
      position: ({ id }): [string] => [id],
      shape: rendezvousView,
    });
  }

  /** To anyone but the pair, it does not exist. */
  private async load(sql: Sql, name: string, id: string): Promise<Rendezvous> {
    const row = await sql.repository(Rendezvous).findOneBy({ id, at: MoreThan(this.clock.now() - KEPT_FOR) });
    return found(row && [row.proposer, row.recipient].includes(name) ? row : null, 'rendezvous');
  }

  private async tellOther(
    tx: Transaction,
    { id, proposer, recipient, at, topic_id, status }: Rendezvous,
    sender: string,
  ): Promise<void> {
    const notice = {
      kind: 'rendezvous',
      sender,
      rendezvous_id: id,
      topic_id,
      status,
      expires_at: at + KEPT_FOR,
    } as const;
    await this.notifications.deliver(tx, [sender === proposer ? recipient : proposer], notice);
  }
}
