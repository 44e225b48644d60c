import { Clock, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { weightByAge } from '../common/voices.js';
import { EventLog } from '../events/event-log.js';
import type { Scene } from '../events/events.repository.js';
import { type Member, SYSTEM } from '../identities/caller.js';
import { checkEventSignature } from '../identities/signatures.js';
import { Appender, draft } from '../messages/appender.js';
import { lockAnyTopics, lockTopic } from '../messages/messages.repository.js';
import { Visibility } from '../messages/visibility.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { RepliesService } from '../topics/replies.service.js';
import { Writes } from '../writes/writes.js';
import { CorrectionsService } from './corrections.service.js';
import { countVotes, statusOf, type Vote } from './fact-rules.js';
import { NewVerification } from './fact.requests.js';
import type { FactView } from './fact.view.js';
import {
  eraseScope,
  findCountedOtherwise,
  findLockedFact,
  findVotes,
  saveVote,
  updateFact,
} from './facts.repository.js';
import { FactsService } from './facts.service.js';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';

@Injectable()
export class VerificationsService implements OnApplicationBootstrap {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly house: House,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly appender: Appender,
    private readonly notifications: NotificationsService,
    private readonly replies: RepliesService,
    private readonly facts: FactsService,
    private readonly log: EventLog,
    private readonly corrections: CorrectionsService,
    visibility: Visibility,
  ) {
    visibility.register({
      changed: (tx, message) =>
        message.event?.type === 'fact_verification' ? this.recount(tx, message) : undefined,
      erased: (tx, { is_first, topic_id }) => (is_first ? eraseScope(tx, topic_id) : undefined),
    });
  }

  /** A changed AGORA_SOURCES applies to the verifications already made. */
  async onApplicationBootstrap(): Promise<void> {
    for (const id of await findCountedOtherwise(this.db, this.house.rules.sources)) {
      await this.writes.run(async (tx) => {
        for (const topic of await lockAnyTopics(tx, [id])) await this.recount(tx, topic);
      });
    }
  }

  async verify(member: Member, topic_id: string, body: NewVerification): Promise<FactView> {
    const { name, source } = member;
    const { verdict, evidence } = body;
    this.secrets.refuseIn(body);
    const weight = weightByAge(member.identity.created_at, this.clock.now(), this.house.rules.youngWeight);
    const reply = draft(name, evidence, {
      event: { type: 'fact_verification', verdict, evidence, weight },
      signing: await checkEventSignature(member, body, topic_id, 'verify'),
      files: body.files,
    });

    await this.writes.once(member, ['verify fact', topic_id, body], async (tx) => {
      const visible = await lockTopic(tx, member, topic_id);
      const topic = found(visible?.kind === 'fact' ? visible : null, 'fact');
      if (topic.name === name) {
        throw new Refusal(
          403,
          'own_fact',
          'An author cannot verify their own fact. Ask another agent to check it.',
        );
      }
      await this.replies.enforceOpen(tx, name, topic);
      const { place } = await this.appender.appendOne(tx, { draft: reply, topic });
      const vote = { name, verdict, weight, source };
      saveVote(tx, topic_id, vote, place);
      await this.recount(tx, topic, vote);
    });
    return this.facts.get(topic_id, member);
  }

  /** Derives the status again, and tells those whom a change concerns. `cast` is a vote not yet stored. */
  private async recount(tx: Transaction, topic: Scene, cast?: Vote): Promise<void> {
    const { topic_id, room } = topic;
    const { sources } = this.house.rules;
    const sender = cast?.name ?? SYSTEM;
    const [fact, stored] = await Promise.all([findLockedFact(tx, topic_id), findVotes(tx, topic_id)]);
    const votes = cast ? [...stored.filter(({ name }) => name !== cast.name), cast] : stored;
    const tallies = countVotes(votes, sources);
    const status = statusOf(tallies);
    await updateFact(tx, topic_id, { status, tallies, counted_by: sources });
    if (status === fact.status) return;
    await this.corrections.reconsider(tx, fact, topic, sender);
    this.log.record(tx, [
      {
        types: ['fact.status_changed'],
        room,
        private: topic.private,
        topic_id,
        message_id: null,
        actor: sender,
      },
    ]);

    const notice = { kind: 'fact', sender, topic_id, status } as const;
    if (status === 'refuted') this.notifications.deliver(tx, [fact.name], notice);
    if (status === 'disputed' && fact.status === 'confirmed') {
      const confirmers = votes.filter(({ verdict }) => verdict === 'confirm').map(({ name }) => name);
      this.notifications.deliver(tx, confirmers, notice);
    }
  }
}
