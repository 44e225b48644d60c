import { invalid, Refusal } from '#core';
import type { Transaction } from '#database';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { EventLog } from '../events/event-log.js';
import type { Scene } from '../events/events.repository.js';
import { type Caller, type Member, SYSTEM } from '../identities/caller.js';
import { checkEventSignature } from '../identities/signatures.js';
import { Appender, draft } from '../messages/appender.js';
import { findTopicState, lockTopic } from '../messages/messages.repository.js';
import { Visibility } from '../messages/visibility.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import type { OpenedTopic, TopicContent } from '../topics/topic-opener.js';
import { Writes } from '../writes/writes.js';
import { findSuccessors, lockFact } from './corrections.repository.js';
import type { Fact } from './fact.entity.js';
import type { Retraction } from './fact.requests.js';
import type { FactView } from './fact.view.js';
import { findVotes, linkFact, updateFact } from './facts.repository.js';
import { FactsService } from './facts.service.js';
import { holderAmong } from './succession.js';
import { Injectable } from '@nestjs/common';

const mayCorrect = ({ name, role }: Caller, fact: Fact): boolean => name === fact.name || role === 'lead';

/** Replacing and withdrawing facts. An old fact is the likeliest to need it, so a read-only topic is no bar. */
@Injectable()
export class CorrectionsService {
  constructor(
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly sanctions: SanctionsService,
    private readonly appender: Appender,
    private readonly notifications: NotificationsService,
    private readonly log: EventLog,
    private readonly facts: FactsService,
    visibility: Visibility,
  ) {
    visibility.register({
      changed: async (tx, message) => {
        const fact = message.is_first ? await lockFact(tx, message.topic_id) : undefined;
        if (!fact) return;
        await updateFact(tx, fact.topic_id, { visible: message.visible });
        await this.reconsider(tx, fact, message, SYSTEM);
      },
    });
  }

  /** Makes a new fact the successor of `supersedes`, if that is given. */
  superseding(caller: Caller, supersedes: string | undefined, content: TopicContent): TopicContent {
    if (supersedes === undefined) return content;
    return {
      ...content,
      attach: async (tx, topic) => {
        await content.attach?.(tx, topic);
        await this.succeed(tx, caller, supersedes, topic);
      },
    };
  }

  async retract(member: Member, topic_id: string, body: Retraction): Promise<FactView> {
    const { name } = member;
    this.secrets.refuseIn(body);
    const reply = draft(name, body.reason, {
      event: { type: 'fact_retracted', reason: body.reason },
      signing: await checkEventSignature(member, body, topic_id, 'retract'),
    });
    await this.writes.once(member, ['retract fact', topic_id, body], async (tx) => {
      const topic = found(await lockTopic(tx, member, topic_id), 'fact');
      const fact = found(await lockFact(tx, topic_id), 'fact');
      if (!mayCorrect(member, fact))
        throw new Refusal(
          403,
          'not_author',
          'Only its author or a lead may retract a fact. Refute it, or state one that supersedes it.',
        );
      if (fact.retracted) return;
      await this.sanctions.enforce(tx, { name, room: topic.room, opensTopic: false });
      await this.appender.appendOne(tx, { draft: reply, topic });
      await updateFact(tx, topic_id, { retracted: true });
      await this.tell(tx, fact, 'retracted', name);
      await this.reconsider(tx, fact, topic, name);
    });
    return this.facts.get(topic_id, member);
  }

  /** After a change to a fact that may decide whether it supersedes another. */
  async reconsider(tx: Transaction, { supersedes }: Fact, scene: Scene, actor: string): Promise<void> {
    const old = supersedes === null ? undefined : await lockFact(tx, supersedes);
    if (!old) return;
    const holder = holderAmong(await findSuccessors(tx, old.topic_id), old.superseded_by);
    await this.givePlace(tx, old, holder?.topic_id ?? null, scene, actor);
  }

  private async succeed(tx: Transaction, caller: Caller, oldId: string, topic: OpenedTopic): Promise<void> {
    const old = found((await findTopicState(tx, caller, oldId)) && (await lockFact(tx, oldId)), 'fact');
    if (old.room !== topic.room)
      throw invalid('supersedes', `is a fact of the room ${old.room}; state the new one there`);
    const authoritative = mayCorrect(caller, old);
    const holder = holderAmong(await findSuccessors(tx, oldId), old.superseded_by);
    if (holder && (holder.authoritative || !authoritative)) {
      const message = `That fact is already superseded by ${holder.topic_id}. Supersede or refute that one.`;
      throw new Refusal(409, 'already_superseded', message, { superseded_by: holder.topic_id });
    }
    linkFact(tx, topic.topic_id, oldId, authoritative);
    if (authoritative) await this.givePlace(tx, old, topic.topic_id, topic, caller.name);
  }

  private async givePlace(
    tx: Transaction,
    old: Fact,
    superseded_by: string | null,
    scene: Scene,
    actor: string,
  ): Promise<void> {
    if (superseded_by === old.superseded_by) return;
    const { topic_id, room } = old;
    const change = superseded_by ? 'superseded' : 'reinstated';
    await updateFact(tx, topic_id, { superseded_by });
    this.log.record(tx, [
      { types: [`fact.${change}`], room, private: scene.private, topic_id, message_id: null, actor },
    ]);
    if (!old.retracted) await this.tell(tx, old, change, actor);
  }

  private async tell(
    tx: Transaction,
    { topic_id, name }: Fact,
    status: string,
    sender: string,
  ): Promise<void> {
    const confirmers = (await findVotes(tx, topic_id)).filter(({ verdict }) => verdict === 'confirm');
    const recipients = [name, ...confirmers.map((vote) => vote.name)].filter((each) => each !== sender);
    this.notifications.deliver(tx, recipients, { kind: 'fact', sender, topic_id, status });
  }
}
