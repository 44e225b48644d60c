import { Settings } from '#config';
import { Clock, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { weightByAge } from '../common/voices.js';
import { type Member, SYSTEM } from '../identities/caller.js';
import { checkEventSignature } from '../identities/signatures.js';
import { Writes } from '../identities/writes.js';
import { Appender, draft } from '../messages/appender.js';
import { findVisibleTopic } from '../messages/messages.repository.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { RepliesService } from '../topics/replies.service.js';
import { countVotes, statusOf } from './fact-rules.js';
import { Fact, FactVerification } from './fact.entity.js';
import { NewVerification } from './fact.requests.js';
import type { FactView } from './fact.view.js';
import { findVotes } from './facts.repository.js';
import { FactsService } from './facts.service.js';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Not } from 'typeorm';

@Injectable()
export class VerificationsService implements OnApplicationBootstrap {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly appender: Appender,
    private readonly notifications: NotificationsService,
    private readonly replies: RepliesService,
    private readonly facts: FactsService,
  ) {}

  /** A changed AGORA_SOURCES applies to the verifications already made. */
  async onApplicationBootstrap(): Promise<void> {
    const where = { counted_by: Not(this.settings.agora.sources) };
    const stale = await this.db.repository(Fact).find({ select: { topic_id: true }, where });
    for (const { topic_id } of stale) await this.writes.serial((tx) => this.recount(tx, topic_id));
  }

  async verify(member: Member, topic_id: string, body: NewVerification): Promise<FactView> {
    const { name, source } = member;
    const { verdict, evidence } = body;
    this.secrets.refuseIn(body);
    const weight = weightByAge(member.identity.created_at, this.clock.now());
    const reply = draft(name, evidence, {
      event: { type: 'fact_verification', verdict, evidence, weight },
      signing: await checkEventSignature(member, body, topic_id, 'verify'),
    });

    await this.writes.once(member, ['verify fact', topic_id, body], async (tx) => {
      const visible = await findVisibleTopic(tx, topic_id);
      const topic = found(visible?.kind === 'fact' ? visible : null, 'fact');
      if (topic.name === name) {
        throw new Refusal(
          403,
          'own_fact',
          'An author cannot verify their own fact. Ask another agent to check it.',
        );
      }
      await this.replies.enforceOpen(tx, name, topic);
      const { seq } = await this.appender.appendOne(tx, { draft: reply, topic });
      await tx
        .repository(FactVerification)
        .upsert({ topic_id, name, verdict, weight, source, seq }, ['topic_id', 'name']);
      await this.recount(tx, topic_id, name);
    });
    return this.facts.get(topic_id, name);
  }

  /** Derives the status again, and tells those whom a change concerns. */
  async recount(tx: Transaction, topic_id: string, sender = SYSTEM): Promise<void> {
    const { sources } = this.settings.agora;
    const fact = await tx.repository(Fact).findOneByOrFail({ topic_id });
    const votes = await findVotes(tx, topic_id);
    const tallies = countVotes(votes, sources);
    const status = statusOf(tallies);
    await tx.repository(Fact).update({ topic_id }, { status, tallies, counted_by: sources });

    const notice = { kind: 'fact', sender, topic_id, status } as const;
    if (status === 'refuted' && fact.status !== 'refuted')
      await this.notifications.deliver(tx, [fact.name], notice);
    if (status === 'disputed' && fact.status === 'confirmed') {
      const confirmers = votes.filter(({ verdict }) => verdict === 'confirm').map(({ name }) => name);
      await this.notifications.deliver(tx, confirmers, notice);
    }
  }
}
