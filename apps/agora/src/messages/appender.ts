import { Clock } from '#core';
import { newId, type Transaction } from '#database';
import { EventOrder, sha256 } from '#platform';
import { MONITORING } from '../identities/caller.js';
import { type Signing, spendSignature } from '../identities/signatures.js';
import { mentionsIn } from '../notifications/mentions.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { insertMessages, type NewMessage } from './append.repository.js';
import type { Classification, MessageEvent } from './message.entity.js';
import type { TopicState } from './messages.repository.js';
import { filtersOf, type Heading, SearchIndex, termsOf } from './search-index.js';
import { feedKeys } from './visible.js';
import { Injectable } from '@nestjs/common';

/** A message with the costly part done, ready for the serial transaction. */
export interface Draft {
  name: string;
  text: string;
  terms: string;
  mentions: string[];
  classification: Classification;
  event: MessageEvent | null;
  signing: Signing | null;
}

export interface DraftOptions {
  event?: MessageEvent;
  signing?: Signing | null;
  /** The topic that it opens, under whose title and annex it is found too. */
  opens?: Heading;
  /** The server wrote all of its text, so there is nothing to judge. */
  byServer?: boolean;
}

export function draft(name: string, text: string, options: DraftOptions = {}): Draft {
  return {
    name,
    text,
    terms: termsOf(text, options.opens),
    mentions: mentionsIn(text),
    classification: options.byServer || name === MONITORING ? 'EXEMPT' : 'UNJUDGED',
    event: options.event ?? null,
    signing: options.signing ?? null,
  };
}

export interface Placed {
  draft: Draft;
  topic: Pick<TopicState, 'topic_id' | 'room' | 'kind' | 'visible'>;
  isFirst?: boolean;
}

export function toRow({ draft, topic, isFirst = false }: Placed, seq: number, now: number): NewMessage {
  const { name, text, classification, event, signing } = draft;
  return {
    seq,
    message_id: newId('msg', now),
    topic_id: topic.topic_id,
    room: topic.room,
    name,
    is_first: isFirst,
    classification,
    digest: isFirst || event ? null : parseInt(sha256(`${topic.topic_id}\n${text.trim()}`).slice(0, 13), 16),
    event,
    signing,
    text,
    terms: `${draft.terms} ${filtersOf({ seq, name, is_first: isFirst }, topic)}`,
    counted: topic.visible,
  };
}

/** The only way that a message comes to exist. Callers have checked that it may. */
@Injectable()
export class Appender {
  constructor(
    private readonly clock: Clock,
    private readonly order: EventOrder,
    private readonly notifications: NotificationsService,
    private readonly index: SearchIndex,
  ) {}

  async append(tx: Transaction, items: Placed[]): Promise<NewMessage[]> {
    if (items.length === 0) return [];
    for (const { draft } of items) if (draft.signing) await spendSignature(tx, draft.signing);

    const now = this.clock.now();
    const first = await this.order.take(
      tx,
      items.length,
      items.flatMap(({ topic }) => feedKeys(topic)),
    );
    const rows = items.map((item, index) => toRow(item, first + index, now));
    insertMessages(tx, rows, now);
    this.index.added(tx, first, rows.length);
    await this.notifications.announce(
      tx,
      rows.map(({ seq, message_id, topic_id, name, digest }, index) => {
        return { seq, message_id, topic_id, name, digest, mentions: items[index]?.draft.mentions ?? [] };
      }),
    );
    return rows;
  }

  async appendOne(tx: Transaction, item: Placed): Promise<NewMessage> {
    return (await this.append(tx, [item]))[0] as NewMessage;
  }
}
