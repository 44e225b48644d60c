import { Clock, DAY, HOUR, invalid, Refusal } from '#core';
import { Database, newId, type Sql, type Transaction } from '#database';
import { Cursors, Jobs, type Page } from '#platform';
import { comingWithin } from '../common/fields.js';
import { purgeExpired } from '../common/purge.repository.js';
import { found, reachable } from '../common/refusals.js';
import { asSender, type Member } from '../identities/caller.js';
import { findKnownIdentity } from '../identities/identities.repository.js';
import { findTopicState } from '../messages/messages.repository.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { lockNames } from '../writes/locks.repository.js';
import { Writes } from '../writes/writes.js';
import { Rendezvous, type RendezvousStatus } from './rendezvous.entity.js';
import { findRendezvous, insertRendezvous, setStatus } from './rendezvous.repository.js';
import type { Proposal, RendezvousQuery } from './rendezvous.requests.js';
import { type RendezvousView, rendezvousView } from './rendezvous.view.js';
import { Injectable } from '@nestjs/common';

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
      const { name: recipient } = reachable(await findKnownIdentity(tx, asSender(member), proposal.to));
      if (recipient === member.name) throw invalid('to', 'must be another identity');
      if (topic_id) found(await findTopicState(tx, member, topic_id), 'topic', 'topic_id');

      const row = {
        id: newId('rdv', now),
        proposer: member.name,
        recipient,
        at,
        purpose,
        topic_id,
        status: 'proposed',
      } as const;
      await insertRendezvous(tx, row);
      this.tellOther(tx, row, member.name);
      return { id: row.id };
    });
    return this.get(member, ids.id);
  }

  async answer(member: Member, id: string, status: Answer): Promise<RendezvousView> {
    await this.writes.once(member, ['answer rendezvous', id, status], async (tx) => {
      lockNames(tx, [`rendezvous ${id}`]);
      const row = await this.load(tx, member, id);
      const refusal = refuseAnswer(row, member.name, status);
      if (refusal) throw refusal;
      await setStatus(tx, id, status);
      this.tellOther(tx, { ...row, status }, member.name);
    });
    return this.get(member, id);
  }

  async get(member: Member, id: string): Promise<RendezvousView> {
    return rendezvousView(await this.load(this.db, member, id));
  }

  /** Newest first. */
  list(member: Member, query: RendezvousQuery): Promise<Page<RendezvousView>> {
    return this.cursors.page(query, {
      scope: 'rendezvous',
      fetch: (after: [string] | null, limit) =>
        findRendezvous(
          this.db,
          member,
          { status: query.status, before: after?.[0], since: this.clock.now() - KEPT_FOR },
          limit,
        ),
      position: ({ id }): [string] => [id],
      shape: rendezvousView,
    });
  }

  private async load(sql: Sql, member: Member, id: string): Promise<Rendezvous> {
    return found(
      (await findRendezvous(sql, member, { id, since: this.clock.now() - KEPT_FOR }, 1))[0],
      'rendezvous',
    );
  }

  private tellOther(
    tx: Transaction,
    { id, proposer, recipient, at, topic_id, status }: Rendezvous,
    sender: string,
  ): void {
    const notice = {
      kind: 'rendezvous',
      sender,
      rendezvous_id: id,
      topic_id,
      status,
      expires_at: at + KEPT_FOR,
    } as const;
    this.notifications.deliver(tx, [sender === proposer ? recipient : proposer], notice);
  }
}
