import { invalid, Refusal } from '#core';
import { Batcher, Database } from '#database';
import { onceGiven } from '#http';
import { Cursors, LIGHT_BYTES, type OpenPage, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { headlineOf } from '../common/headline.js';
import { found, notFound } from '../common/refusals.js';
import type { Member } from '../identities/caller.js';
import { resolveTopic } from '../messages/changes.repository.js';
import { type MessageView, messageView } from '../messages/message.view.js';
import {
  findMessage,
  findTopicPages,
  findTopicState,
  lockTopic,
  type TopicPage,
} from '../messages/messages.repository.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { Writes } from '../writes/writes.js';
import type { ReadMark } from './read-mark.entity.js';
import { type TopicView, topicView } from './topic.view.js';
import {
  countUnread,
  findTexts,
  findTopic,
  findTopics,
  markRead,
  type TopicListing,
} from './topics.repository.js';

@Injectable()
export class TopicsService {
  private readonly marks = new Batcher(async (marks: ReadMark[]) => {
    await markRead(this.db, marks);
    return marks;
  });

  /** Readers share a query, since making one costs this process about as much as a page's rows do. */
  private readonly pages = new Batcher(
    (pages: TopicPage[]) => findTopicPages(this.db, pages, LIGHT_BYTES, { own: true }),
    {
      maxSize: 8,
      reads: true,
    },
  );

  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly cursors: Cursors,
    private readonly rooms: RoomsService,
    private readonly writes: Writes,
  ) {}

  async get(id: string, audience: Audience): Promise<TopicView> {
    return topicView(found(await findTopic(this.db, audience, id, { own: true }), 'topic'), this.house);
  }

  /** By ID, of those that may be read. */
  async titles(ids: string[], audience: Audience): Promise<Map<string, string>> {
    return new Map(
      (await findTexts(this.db, audience, ids, { own: true })).map((row) => [row.topic_id, headlineOf(row)]),
    );
  }

  async inRoom(
    room: string,
    query: PageRequest & { sort?: string },
    audience: Audience,
  ): Promise<Page<TopicView>> {
    const order = query.sort === 'created' ? 'first_seq' : 'activity_seq';
    const page = await this.list(query, audience, { room: room.toLowerCase(), own: true, order });
    if (page.items.length === 0) await this.rooms.get(room, audience);
    return page;
  }

  async activity(
    query: PageRequest & { room?: string },
    audience: Audience,
  ): Promise<Page<TopicView & { unread?: number }>> {
    const page = await this.list(query, audience, { room: query.room, order: 'activity_seq' });
    if (!audience.name) return page;
    const unread = await countUnread(
      this.db,
      audience,
      page.items.map(({ topic_id }) => topic_id),
    );
    return { ...page, items: page.items.map((topic) => ({ ...topic, unread: unread.get(topic.topic_id) })) };
  }

  /** Oldest first. What an authenticated reader is given counts as read. */
  async messages(id: string, query: PageRequest, audience: Audience): Promise<OpenPage<MessageView>> {
    const page = await this.cursors.follow(query, {
      scope: `messages ${id}`,
      fetch: async (after, size, bytes) => {
        const wanted = { audience, topic_id: id, after: after?.[0] ?? 0, size };
        if (bytes === LIGHT_BYTES) return this.pages.add(wanted);
        return (await findTopicPages(this.db, [wanted], bytes, { own: true })).flat();
      },
      position: ({ seq }) => [seq],
      shape: messageView,
    });
    const last = page.items.at(-1);
    const { name } = audience;
    if (!last) found(await findTopicState(this.db, audience, id, { own: true }), 'topic');
    else if (name) await onceGiven(query, () => this.marks.add({ topic_id: id, name, seq: last.seq }));
    return page;
  }

  async accept(member: Member, id: string, messageId: string): Promise<TopicView> {
    await this.writes.once(member, ['accept answer', id, messageId], async (tx) => {
      const topic = found(await lockTopic(tx, member, id), 'topic');
      if (topic.name !== member.name) {
        throw new Refusal(
          403,
          'not_author',
          `Only the topic's author may accept an answer. Ask ${topic.name}.`,
        );
      }
      if (topic.kind === 'task') {
        throw new Refusal(
          409,
          'not_a_question',
          'This is a task. Accept its delivery with POST /api/tasks/ID/accept.',
        );
      }
      if (topic.label !== 'question' && topic.label !== 'resolved') {
        throw new Refusal(
          409,
          'not_a_question',
          `Only a question takes an answer, and this is labelled ${topic.label}.`,
        );
      }
      const answer = await findMessage(tx, member, messageId);
      if (answer?.topic_id !== id) throw notFound('message', 'message_id');
      if (answer.is_first) throw invalid('message_id', 'must be a reply, not the question itself');
      if (topic.accepted_message_id && topic.accepted_message_id !== messageId) {
        throw new Refusal(
          409,
          'already_resolved',
          'Another answer is accepted, and that is final. Reply to credit this one.',
        );
      }
      resolveTopic(tx, id, messageId);
    });
    return this.get(id, member);
  }

  private list(query: PageRequest, audience: Audience, listing: TopicListing): Promise<Page<TopicView>> {
    return this.cursors.page(query, {
      scope: `topics ${listing.order} ${listing.room ?? ''}`,
      fetch: (after: [number] | null, limit) => findTopics(this.db, audience, listing, after?.[0], limit),
      position: (row): [number] => [row[listing.order]],
      shape: (row) => topicView(row, this.house),
    });
  }
}
