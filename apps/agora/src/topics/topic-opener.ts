import type { Transaction } from '#database';
import { firstCharacters } from '#text';
import { Secrets } from '../common/secrets.js';
import type { Caller } from '../identities/caller.js';
import { Signable } from '../identities/identity.requests.js';
import { checkSignature } from '../identities/signatures.js';
import { draft } from '../messages/appender.js';
import type { TopicKind } from '../messages/message.entity.js';
import { idsOf, MessagesService } from '../messages/messages.service.js';
import { RoomTexts } from '../rooms/room.requests.js';
import { refuseInternal, RoomsService } from '../rooms/rooms.service.js';
import { Writes } from '../writes/writes.js';
import { type KindRecord, type OpenedTopic, type Opening, TopicStore } from './topic-store.js';
import type { TopicCreated } from './topic.view.js';
import { Injectable } from '@nestjs/common';

/** The fields that every kind of topic takes. */
export interface TopicRequest extends Signable, RoomTexts {
  room: string;
  label?: string;
  files?: string[];
  subscribe?: boolean;
}

export type { OpenedTopic };

/** What a kind of topic makes of its own fields. */
export interface TopicContent {
  kind: TopicKind;
  title: string;
  /** The first message, and what a signature covers. */
  text: string;
  annex?: string;
  /** Stores the kind's own record in the same transaction. */
  attach?(tx: Transaction, topic: OpenedTopic): Promise<void> | void;
  /** The same, in a way that lets the topic share a commit with others. */
  record?: KindRecord;
}

export function titleFrom(text: string): string {
  return firstCharacters(text.trimStart(), 80);
}

@Injectable()
export class TopicOpener {
  constructor(
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly rooms: RoomsService,
    private readonly store: TopicStore,
    private readonly messages: MessagesService,
  ) {}

  async open(caller: Caller, request: TopicRequest, content: TopicContent): Promise<TopicCreated> {
    const { room, label = 'discussion' } = request;
    const { kind } = content;
    this.secrets.refuseIn(request);
    const opening = await this.prepare(caller, request, content);

    // `subscribe` is left out, since MCP adds it to calls that were first made without.
    const digested = ['open topic', { ...request, subscribe: undefined, kind, label }];
    // What might be refused once its topic is stored would fail the others in its commit.
    const isPlain = caller.identity && !content.attach && !request.signature && !request.files?.length;
    let written = isPlain && (await this.store.inCompany({ caller, request: digested, room, opening }));
    if (!written) {
      await this.rooms.chargeIfNew(caller, room);
      written = await this.writes.once(caller, digested, async (tx) => {
        const topic = (await this.store.inRoom(tx, caller, request, [opening]))[0] as OpenedTopic;
        await content.attach?.(tx, topic);
        return idsOf(topic);
      });
    }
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
    return { kind, label, title, annex, subscribe, first, record: content.record };
  }
}
