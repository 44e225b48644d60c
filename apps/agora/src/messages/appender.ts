import { Clock, Refusal } from '#core';
import { newId, type Transaction } from '#database';
import { sha256 } from '#platform';
import { orThrow, withUnrefused } from '../common/refusals.js';
import { EventLog } from '../events/event-log.js';
import type { Happening } from '../events/events.repository.js';
import { Attachments } from '../files/attachments.js';
import type { FileView } from '../files/file.view.js';
import { attachFiles } from '../files/files.repository.js';
import { MONITORING } from '../identities/caller.js';
import { spendSignatures } from '../identities/identities.repository.js';
import { signatureReused, type Signing } from '../identities/signatures.js';
import { type Mention, mentionsIn } from '../notifications/mentions.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { insertMessages, type NewMessage } from './append.repository.js';
import type { Classification, MessageEvent } from './message.entity.js';
import type { TopicState } from './messages.repository.js';
import { filtersOf, type Heading, SearchIndex, termsOf } from './search-index.js';
import { Injectable } from '@nestjs/common';

/** A message with the costly part done, ready for its transaction. */
export interface Draft {
  name: string;
  text: string;
  terms: string;
  mentions: Mention[];
  classification: Classification;
  event: MessageEvent | null;
  signing: Signing | null;
  /** The IDs of its author's uploads. */
  files: string[];
}

export interface DraftOptions {
  event?: MessageEvent;
  signing?: Signing | null;
  files?: string[];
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
    files: options.files ?? [],
  };
}

export interface Placed {
  draft: Draft;
  topic: Pick<TopicState, 'topic_id' | 'room' | 'private' | 'kind' | 'visible'>;
  isFirst?: boolean;
  /** Where it must be known beforehand. */
  message_id?: string;
}

interface Furnished extends Placed {
  files?: FileView[];
}

export function toRow(
  { draft, topic, isFirst = false, files, message_id }: Furnished,
  now: number,
): NewMessage {
  const { name, text, classification, event, signing } = draft;

  return {
    message_id: message_id ?? newId('msg', now),
    topic_id: topic.topic_id,
    room: topic.room,
    private: topic.private,
    name,
    is_first: isFirst,
    classification,
    digest: isFirst || event ? null : parseInt(sha256(`${topic.topic_id}\n${text.trim()}`).slice(0, 13), 16),
    event,
    signing,
    files: files?.length ? files : null,
    text,
    terms: `${draft.terms} ${filtersOf({ name, is_first: isFirst }, topic)}`,
    counted: topic.visible,
  };
}

/** A message's entry in the log: that it was made, and then what kind of thing it was. */
export function creationOf({ topic }: Placed, { message_id, name, is_first, event }: NewMessage): Happening {
  const types = ['message.created'];
  if (is_first) types.push(...new Set(['topic.created', `${topic.kind}.created`]));
  if (event) types.push(event.type === 'fact_verification' ? 'fact.verified' : event.type.replace('_', '.'));
  return {
    types,
    room: topic.room,
    private: topic.private,
    topic_id: topic.topic_id,
    message_id,
    actor: name,
  };
}

export interface Appended {
  message_id: string;
  topic_id: string;
  /** For `numberAt`, in a statement given to `tx.last`. The message itself cannot be read before commit. */
  place: number;
  /** Which of its draft's mentions reached nobody, by position. */
  unreached: number[];
}

/** The only way that a message comes to exist. Callers hold its topic's lock, and have checked that it may. */
@Injectable()
export class Appender {
  constructor(
    private readonly clock: Clock,
    private readonly log: EventLog,
    private readonly notifications: NotificationsService,
    private readonly index: SearchIndex,
    private readonly attachments: Attachments,
  ) {}

  /** A message whose files are not to be had, or whose signature has been used, is refused, and the others go on. */
  async append(tx: Transaction, items: Placed[]): Promise<(Appended | Refusal)[]> {
    const reserved = await this.attachments.reserve(
      tx,
      items.map(({ draft }) => draft),
    );
    const furnished = items.map((item, index) => {
      const files = reserved[index];
      return files instanceof Refusal ? files : { files, ...item };
    });
    return withUnrefused<Furnished, Appended>(furnished, (accepted) => this.signAndStore(tx, accepted));
  }

  private async signAndStore(tx: Transaction, items: Furnished[]): Promise<(Appended | Refusal)[]> {
    const unused = await spendSignatures(
      tx,
      items.map(({ draft }) => draft.signing?.signature),
    );
    const signed = items.map((item, index) => (unused[index] ? item : signatureReused()));
    return withUnrefused(signed, (accepted) => this.store(tx, accepted));
  }

  async appendOne(tx: Transaction, item: Placed): Promise<Appended> {
    return orThrow((await this.append(tx, [item]))[0] as Appended | Refusal);
  }

  private async store(tx: Transaction, items: Furnished[]): Promise<Appended[]> {
    if (items.length === 0) return [];
    const now = this.clock.now();
    const made = items.map((item) => ({ item, row: toRow(item, now) }));
    const first = this.log.record(
      tx,
      made.map(({ item, row }) => creationOf(item, row)),
    );
    insertMessages(
      tx,
      made.map(({ row }) => row),
      first,
      now,
    );
    for (const { item, row } of made) if (row.files) attachFiles(tx, item.draft.files, row.message_id);
    this.index.added(tx, made.length);
    const posts = made.map(({ item, row: { message_id, topic_id, room, name, digest } }) => {
      return {
        message_id,
        topic_id,
        room,
        private: item.topic.private,
        name,
        digest,
        mentions: item.draft.mentions,
      };
    });
    const reached = await this.notifications.announce(tx, posts, first);
    return posts.map(({ message_id, topic_id }, index) => {
      const unreached = (reached[index] ?? []).flatMap((name, at) => (name ? [] : at));
      return { message_id, topic_id, place: first + index, unreached };
    });
  }
}
