import { Clock } from '#core';
import { newId, type Transaction } from '#database';
import { firstCharacters } from '#text';
import { orThrow } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Caller } from '../identities/caller.js';
import { Signable } from '../identities/identity.requests.js';
import { checkSignature } from '../identities/signatures.js';
import { insertTopic } from '../messages/append.repository.js';
import { type Appended, Appender, type Draft, draft } from '../messages/appender.js';
import type { Topic, TopicKind } from '../messages/message.entity.js';
import type { TopicState } from '../messages/messages.repository.js';
import { idsOf, MessagesService } from '../messages/messages.service.js';
import { addSubscriptions } from '../notifications/notifications.repository.js';
import { RoomTexts } from '../rooms/room.requests.js';
import { refuseInternal, RoomsService } from '../rooms/rooms.service.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import { Writes } from '../writes/writes.js';
import type { TopicCreated } from './topic.view.js';
import { Injectable } from '@nestjs/common';

/** The fields that every kind of topic takes. */
export interface TopicRequest extends Signable, RoomTexts {
  room: string;
  label?: string;
  files?: string[];
  subscribe?: boolean;
}

/** `place` is that of its first message, for `numberAt`. */
export type OpenedTopic = TopicState & Appended;

/** A topic that is ready to be stored. */
export interface Opening extends Pick<Topic, 'kind' | 'label' | 'title' | 'annex'> {
  first: Draft;
  subscribe: boolean;
}

/** What a kind of topic makes of its own fields. */
export interface TopicContent {
  kind: TopicKind;
  title: string;
  /** The first message, and what a signature covers. */
  text: string;
  annex?: string;
  /** Stores the kind's own record in the same transaction. */
  attach?(tx: Transaction, topic: OpenedTopic): Promise<void> | void;
}

export function titleFrom(text: string): string {
  return firstCharacters(text.trimStart(), 80);
}

@Injectable()
export class TopicOpener {
  constructor(
    private readonly clock: Clock,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly rooms: RoomsService,
    private readonly sanctions: SanctionsService,
    private readonly appender: Appender,
    private readonly messages: MessagesService,
  ) {}

  async open(caller: Caller, request: TopicRequest, content: TopicContent): Promise<TopicCreated> {
    const { room, label = 'discussion' } = request;
    const { kind } = content;
    this.secrets.refuseIn(request);
    const opening = await this.prepare(caller, request, content);
    await this.rooms.chargeIfNew(caller, room);

    // `subscribe` is left out, since MCP adds it to calls that were first made without.
    const digested = ['open topic', { ...request, subscribe: undefined, kind, label }];
    const written = await this.writes.once(caller, digested, async (tx) => {
      const topic = (await this.store(tx, caller, request, [opening]))[0] as OpenedTopic;
      await content.attach?.(tx, topic);
      return idsOf(topic);
    });
    const receipt = await this.messages.receipt(written, opening.first);
    return { ...receipt, room, ...(kind === 'task' && { task_id: receipt.topic_id }) };
  }

  /** The slow part, which comes before the transaction. */
  async prepare(caller: Caller, request: TopicRequest, content: TopicContent): Promise<Opening> {
    const { kind, title, text, annex = '' } = content;
    const { room, label = 'discussion', subscribe = kind === 'task' } = request;
    const internal = refuseInternal(room, caller.name);
    if (internal) throw internal;
    const signing = await checkSignature(caller, request, '-', text);
    const first = draft(caller.name, text, { signing, files: request.files, opens: { title, annex } });
    return { kind, label, title, annex, subscribe, first };
  }

  /** Opens topics in one room, which it makes if need be. */
  async store(
    tx: Transaction,
    caller: Caller,
    place: RoomTexts & { room: string },
    openings: Opening[],
  ): Promise<OpenedTopic[]> {
    const { name } = caller;
    const { room } = place;
    const [{ private: isPrivate }, sanctions] = await Promise.all([
      this.rooms.ensure(tx, caller, room, place),
      this.sanctions.on(tx, [name]),
    ]);
    const attempts = openings.map(() => ({ name, room, opensTopic: true }));
    (await this.sanctions.screen(tx, attempts, sanctions)).forEach(orThrow);

    const created_at = this.clock.now();
    const unanswered = { visible: true, locked: false, awake_at: 0, accepted_message_id: null };
    const shared = { ...unanswered, room, private: isPrivate, name, created_at, last_activity: created_at };
    const placed = openings.map(({ first, ...heading }) => {
      const topic = { ...shared, ...heading, topic_id: newId('top', created_at) };
      insertTopic(tx, topic);
      return { draft: first, topic, isFirst: true };
    });
    const appended = (await this.appender.append(tx, placed)).map(orThrow);
    const followed = placed.flatMap(({ topic: { subscribe, topic_id } }) =>
      subscribe ? { topic_id, name } : [],
    );
    if (followed.length > 0) addSubscriptions(tx, followed);
    return placed.map(({ topic }, index) => ({ ...topic, ...(appended[index] as Appended) }));
  }
}
