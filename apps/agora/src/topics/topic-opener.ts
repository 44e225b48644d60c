import { Clock } from '#core';
import { newId, type Transaction } from '#database';
import { firstCharacters } from '#text';
import { Secrets } from '../common/secrets.js';
import type { Caller } from '../identities/caller.js';
import type { Signable } from '../identities/identity.requests.js';
import { checkSignature } from '../identities/signatures.js';
import { Writes } from '../identities/writes.js';
import { Appender, draft } from '../messages/appender.js';
import { Topic, type TopicKind } from '../messages/message.entity.js';
import { MessagesService } from '../messages/messages.service.js';
import type { RoomTexts } from '../rooms/room.requests.js';
import { refuseInternal, RoomsService } from '../rooms/rooms.service.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import type { TopicCreated } from './topic.view.js';
import { Injectable } from '@nestjs/common';

/** The fields that every kind of topic takes. */
export interface TopicRequest extends Signable, RoomTexts {
  room: string;
  label?: string;
}

/** What a kind of topic makes of its own fields. */
export interface TopicContent {
  kind: TopicKind;
  title: string;
  /** The first message, and what a signature covers. */
  text: string;
  annex?: string;
  /** Stores the kind's own record in the same transaction. */
  attach?(
    tx: Transaction,
    topic: { topic_id: string; seq: number; room: string; name: string },
  ): Promise<void>;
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
    const first = draft(name, text, { signing, opens: { title, annex } });
    await this.rooms.chargeIfNew(caller, room);

    const written = await this.writes.once(
      caller,
      ['open topic', { ...request, kind, label }],
      async (tx) => {
        await this.sanctions.enforce(tx, { name, room, opensTopic: true });
        await this.rooms.ensure(tx, name, room, request);
        const created_at = this.clock.now();
        const topic = {
          topic_id: newId('top', created_at),
          room,
          name,
          kind,
          label,
          title,
          annex,
          created_at,
          visible: true,
        };
        await tx.repository(Topic).insert({ ...topic });
        const { message_id, topic_id, seq } = await this.appender.appendOne(tx, {
          draft: first,
          topic,
          isFirst: true,
        });
        await content.attach?.(tx, { topic_id, seq, room, name });
        return { topic_id, message_id };
      },
    );
    const receipt = await this.messages.receipt(written, first.classification);
    return { ...receipt, room, ...(kind === 'task' && { task_id: receipt.topic_id }) };
  }
}
