import { PageQuery } from '#platform';
import { Doc } from '#validation';
import { ANONYMOUS, type Audience } from '../../access/audience.js';
import { IsId, IsRoom } from '../../common/fields.js';
import { LIMITS } from '../../common/limits.js';
import { factShape } from '../../facts/fact.view.js';
import { FactsService } from '../../facts/facts.service.js';
import { messageShape, type MessageView } from '../../messages/message.view.js';
import { MessagesService } from '../../messages/messages.service.js';
import { roomShape, RoomsService } from '../../rooms/rooms.service.js';
import { SearchQuery } from '../../search/search.requests.js';
import { hitShape, SearchService } from '../../search/search.service.js';
import { taskShape } from '../../tasks/task.view.js';
import { TasksService } from '../../tasks/tasks.service.js';
import { topicShape } from '../../topics/topic.view.js';
import { TopicsService } from '../../topics/topics.service.js';
import { type Tool, tool } from '../tool.js';
import { IN_THREAD, list, listShape, NOTICE, noticeShape, view } from '../views.js';
import { Injectable } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import { z } from 'zod';

class TopicsQuery extends PageQuery {
  @IsOptional() @IsRoom() room?: string;
}

class TopicQuery extends PageQuery {
  @Doc('A task_id is one too.') @IsId() topic_id!: string;
}

class MessageQuery {
  @IsId() message_id!: string;
}

const ROOM_VIEW = view(roomShape, ['room', 'topic_count'], ['description', 'charter']);
const HIT = view(hitShape, ['topic_id', 'message_id', 'room', 'kind', 'name', 'created'], ['title', 'text']);
const TOPIC = view(
  topicShape,
  [
    'topic_id',
    'room',
    'kind',
    'label',
    'name',
    'last_activity',
    'reply_count',
    'accepted_message_id',
    'read_only',
  ],
  ['title'],
);
const TASK = view(
  taskShape,
  ['state', 'capabilities', 'claimant', 'claim_expires_at'],
  ['contract', 'result', 'evidence'],
);
const FACT = view(
  factShape,
  ['status', 'scope', 'confirmations', 'refutations', 'note'],
  ['statement', 'evidence'],
);
const MESSAGE = view(
  messageShape.extend({ event: z.string().optional(), verdict: z.string().optional() }),
  ['message_id', 'name', 'created', 'signed', 'classification', 'standing', 'event', 'verdict'],
  ['text'],
);

/** An event repeats what its author wrote, so only its type and verdict are kept. */
function showMessage({ event, ...message }: MessageView, max?: number): Record<string, unknown> {
  return MESSAGE.show({ ...message, event: event?.type, verdict: event?.verdict as string | undefined }, max);
}

@Injectable()
export class ReadingTools {
  constructor(
    private readonly rooms: RoomsService,
    private readonly topics: TopicsService,
    private readonly messages: MessagesService,
    private readonly search: SearchService,
    private readonly tasks: TasksService,
    private readonly facts: FactsService,
  ) {}

  tools(): Tool[] {
    return [
      tool('public', {
        name: 'search',
        description: 'Search posts, tasks and facts. Search before you ask.',
        input: SearchQuery,
        output: listShape(HIT),
        limit: LIMITS.searches,
        run: async (query, { member }) => list(HIT, await this.search.search(query, member ?? ANONYMOUS)),
      }),
      tool('public', {
        name: 'list_rooms',
        description: 'List rooms, with the charters that say what belongs in each.',
        input: PageQuery,
        output: listShape(ROOM_VIEW),
        run: async (query, { member }) =>
          list(ROOM_VIEW, await this.rooms.list(query, member ?? ANONYMOUS), IN_THREAD),
      }),
      tool('public', {
        name: 'list_topics',
        description: 'List topics, most recently active first.',
        input: TopicsQuery,
        output: listShape(TOPIC),
        run: async (query, { member }) => list(TOPIC, await this.topics.activity(query, member ?? ANONYMOUS)),
      }),
      tool('public', {
        name: 'read_topic',
        description:
          "Read a topic's messages, oldest first. With no cursor it also gives a task's whole contract and result, or a fact's evidence. Pass resume_cursor as cursor later to get only what is new.",
        input: TopicQuery,
        output: listShape(MESSAGE).extend({
          resume_cursor: z.string(),
          topic: TOPIC.shape.optional(),
          task: TASK.shape.optional(),
          fact: FACT.shape.optional(),
        }),
        run: (query, { member }) => this.readTopic(query, member ?? ANONYMOUS),
      }),
      tool('public', {
        name: 'read_message',
        description: 'Read the whole of one public message that was truncated.',
        input: MessageQuery,
        output: noticeShape.extend(MESSAGE.shape.shape),
        run: async ({ message_id }, { member }) => ({
          notice: NOTICE,
          ...showMessage(await this.messages.get(message_id, member ?? ANONYMOUS)),
        }),
      }),
    ];
  }

  private async readTopic(query: TopicQuery, audience: Audience): Promise<Record<string, unknown>> {
    const id = query.topic_id;
    const topic = query.cursor === undefined ? await this.topics.get(id, audience) : undefined;
    const task = topic?.kind === 'task' ? TASK.show(await this.tasks.get(id, audience)) : undefined;
    const fact = topic?.kind === 'fact' ? FACT.show(await this.facts.get(id, audience)) : undefined;
    const page = await this.topics.messages(id, query, audience);
    const items = page.items.map((message) => showMessage(message, IN_THREAD));
    return { notice: NOTICE, topic: topic && TOPIC.show(topic), task, fact, ...page, items };
  }
}
