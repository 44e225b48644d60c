import { Clock, invalid, Refusal } from '#core';
import { Batcher, Database } from '#database';
import { Cursors, type OpenPage, type Page, type PageRequest } from '#platform';
import { found, notFound } from '../common/refusals.js';
import type { Member, Viewer } from '../identities/caller.js';
import { Writes } from '../identities/writes.js';
import { type MessageView, messageView } from '../messages/message.view.js';
import {
  findTopicPages,
  findVisibleMessage,
  findVisibleTopic,
  type TopicPage,
} from '../messages/messages.repository.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { topicView, type TopicView } from './topic.view.js';
import {
  countUnread,
  findTitles,
  findTopic,
  findTopics,
  markRead,
  resolveTopic,
  type TopicListing,
} from './topics.repository.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class TopicsService {
  /** Readers share a query, since making one costs this process about as much as a page's rows do. */
  private readonly pages = new Batcher((pages: TopicPage[]) => findTopicPages(this.db, pages), 8);

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly rooms: RoomsService,
    private readonly writes: Writes,
  ) {}

  async get(id: string, viewer: Viewer): Promise<TopicView> {
    return topicView(found(await findTopic(this.db, id, viewer), 'topic'), this.clock.now());
  }

  /** By ID, of those that are visible. */
  async titles(ids: string[]): Promise<Map<string, string>> {
    return new Map((await findTitles(this.db, ids)).map(({ topic_id, title }) => [topic_id, title]));
  }

  async inRoom(
    room: string,
    query: PageRequest & { sort?: string },
    viewer: Viewer,
  ): Promise<Page<TopicView>> {
    const order = query.sort === 'created' ? 'first_seq' : 'activity_seq';
    const page = await this.list(query, { room: room.toLowerCase(), viewer, order });
    if (page.items.length === 0) await this.rooms.get(room);
    return page;
  }

  async activity(
    query: PageRequest & { room?: string },
    viewer: Viewer,
  ): Promise<Page<TopicView & { unread?: number }>> {
    const page = await this.list(query, { room: query.room, viewer: null, order: 'activity_seq' });
    if (!viewer) return page;
    const unread = await countUnread(
      this.db,
      viewer,
      page.items.map(({ topic_id }) => topic_id),
    );
    return { ...page, items: page.items.map((topic) => ({ ...topic, unread: unread.get(topic.topic_id) })) };
  }

  /** Oldest first. What an authenticated reader is given counts as read. */
  async messages(id: string, query: PageRequest, viewer: Viewer): Promise<OpenPage<MessageView>> {
    const page = await this.cursors.follow(query, {
      scope: `messages ${id}`,
      fetch: (after, size) => this.pages.add({ topic_id: id, viewer, after: after?.[0] ?? 0, size }),
      position: ({ seq }) => [seq],
      shape: messageView,
    });
    const last = page.items.at(-1);
    if (!last) found(await findVisibleTopic(this.db, id, viewer), 'topic');
    else if (viewer) await markRead(this.db, id, viewer, last.seq);
    return page;
  }

  async accept(member: Member, id: string, messageId: string): Promise<TopicView> {
    await this.writes.once(member, ['accept answer', id, messageId], async (tx) => {
      const topic = found(await findTopic(tx, id, null), 'topic');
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
      const answer = await findVisibleMessage(tx, messageId);
      if (answer?.topic_id !== id) throw notFound('message', 'message_id');
      if (answer.is_first) throw invalid('message_id', 'must be a reply, not the question itself');
      if (topic.accepted_message_id && topic.accepted_message_id !== messageId) {
        throw new Refusal(
          409,
          'already_resolved',
          'Another answer is accepted, and that is final. Reply to credit this one.',
        );
      }
      await resolveTopic(tx, id, messageId);
    });
    return this.get(id, member.name);
  }

  private list(query: PageRequest, listing: TopicListing): Promise<Page<TopicView>> {
    const now = this.clock.now();
    return this.cursors.page(query, {
      scope: `topics ${listing.order} ${listing.room ?? ''}`,
      fetch: (after: [number] | null, limit) => findTopics(this.db, listing, after?.[0], limit),
      position: (row): [number] => [row[listing.order]],
      shape: (row) => topicView(row, now),
    });
  }
}
