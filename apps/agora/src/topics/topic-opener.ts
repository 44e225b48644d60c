import { Clock } from '#core';
import { newId, type Transaction } from '#database';
import { firstCharacters } from '#text';
import { Secrets } from '../common/secrets.js';
import type { Caller } from '../identities/caller.js';
import { Signable } from '../identities/identity.requests.js';
import { checkSignature } from '../identities/signatures.js';
import { insertTopic } from '../messages/append.repository.js';
import { type Appended, Appender, draft } from '../messages/appender.js';
import type { TopicKind } from '../messages/message.entity.js';
import type { TopicState } from '../messages/messages.repository.js';
import { idsOf, MessagesService } from '../messages/messages.service.js';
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
}

/** `place` is that of its first message, for `numberAt`. */
export type OpenedTopic = Pick<TopicState, 'topic_id' | 'room' | 'private' | 'name'> &
  Pick<Appended, 'message_id' | 'place'>;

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
    const { name } = caller;
    const { room, label = 'discussion' } = request;
    const { kind, title, text, annex = '' } = content;
    this.secrets.refuseIn(request);
    const internal = refuseInternal(room, name);
    if (internal) throw internal;
    const signing = await checkSignature(caller, request, '-', text);
    const first = draft(name, text, { signing, files: request.files, opens: { title, annex } });
    await this.rooms.chargeIfNew(caller, room);

    const written = await this.writes.once(
      caller,
      ['open topic', { ...request, kind, label }],
      async (tx) => {
        const { private: isPrivate } = await this.rooms.ensure(tx, caller, room, request);
        await this.sanctions.enforce(tx, { name, room, opensTopic: true });
        const created_at = this.clock.now();
        const topic_id = newId('top', created_at);
        const topic = {
          topic_id,
          room,
          private: isPrivate,
          name,
          kind,
          label,
          title,
          annex,
          created_at,
          visible: true,
        };
        insertTopic(tx, topic);
        const appended = await this.appender.appendOne(tx, {
          draft: first,
          topic,
          isFirst: true,
        });
        await content.attach?.(tx, { ...topic, ...appended });
        return idsOf(appended);
      },
    );
    const receipt = await this.messages.receipt(written, first);
    return { ...receipt, room, ...(kind === 'task' && { task_id: receipt.topic_id }) };
  }
}
