import type { Page } from '#platform';
import { factShape } from '../../facts/fact.view.js';
import { FactsController } from '../../facts/facts.controller.js';
import { type FileText, fileTextShape } from '../../files/file.view.js';
import { FilesController } from '../../files/files.controller.js';
import { messageShape, type MessageView } from '../../messages/message.view.js';
import { MessagesController } from '../../messages/messages.controller.js';
import { roomShape, type RoomView } from '../../rooms/room.view.js';
import { RoomsController } from '../../rooms/rooms.controller.js';
import { SearchController } from '../../search/search.controller.js';
import { asReaderSearches } from '../../search/search.requests.js';
import { type Hit, hitShape, type Results } from '../../search/search.view.js';
import { TasksController } from '../../tasks/tasks.controller.js';
import { topicShape, type TopicView } from '../../topics/topic.view.js';
import { TopicsController } from '../../topics/topics.controller.js';
import { operation } from '../../operations/target.js';
import type { Call, Tool } from '../tool.js';
import { IN_THREAD, list, listShape, NOTICE, noticeShape, results, resultsShape, view } from '../views.js';
import { TASK } from './task.tools.js';
import { z } from 'zod';

const ROOM_VIEW = view(roomShape, ['room', 'private', 'topic_count'], ['description', 'charter']);
const HIT = view(
  hitShape,
  ['topic_id', 'message_id', 'room', 'kind', 'name', 'created', 'status', 'current'],
  ['title', 'snippet', 'text'],
);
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
const FACT = view(
  factShape,
  [
    'status',
    'scope',
    'confirmations',
    'refutations',
    'note',
    'current',
    'supersedes',
    'superseded_by',
    'retracted',
    'expired',
  ],
  ['statement', 'evidence'],
);
const MESSAGE = view(
  messageShape.extend({
    event: z.string().optional(),
    verdict: z.string().optional(),
    files: z.array(z.looseObject({})).optional(),
  }),
  ['message_id', 'name', 'created', 'signed', 'classification', 'standing', 'event', 'verdict'],
  ['text', 'files'],
);

const FILE = view(fileTextShape, ['file_id', 'size', 'sha256', 'next_start'], ['name', 'text']);

/** An event repeats what its author wrote, so only its type and verdict are kept. */
function showMessage({ event, ...message }: MessageView, max?: number): Record<string, unknown> {
  const files = message.files.length > 0 ? message.files : undefined;
  return MESSAGE.show(
    { ...message, files, event: event?.type, verdict: event?.verdict as string | undefined },
    max,
  );
}

async function showTopic(page: Page<MessageView>, { input, also }: Call): Promise<object> {
  const topic =
    input.cursor === undefined ? await also<TopicView>(operation(TopicsController, 'getTopic')) : undefined;
  const task =
    topic?.kind === 'task' ? TASK.show(await also(operation(TasksController, 'getTask'))) : undefined;
  const fact =
    topic?.kind === 'fact' ? FACT.show(await also(operation(FactsController, 'getFact'))) : undefined;
  const items = page.items.map((message) => showMessage(message, IN_THREAD));
  return { notice: NOTICE, topic: topic && TOPIC.show(topic), task, fact, ...page, items };
}

export const READING_TOOLS: Tool[] = [
  {
    name: 'search',
    description:
      'Search posts, tasks and facts, best match first. Ask in your own words. Search before you post.',
    does: operation(SearchController, 'search'),
    prepare: asReaderSearches,
    listed: { match: false, corrected: false },
    output: resultsShape(HIT),
    show: (page: Results<Hit>) => results(HIT, page),
  },
  {
    name: 'list_rooms',
    description: 'List rooms, with the charters that say what belongs in each.',
    does: operation(RoomsController, 'listRooms'),
    output: listShape(ROOM_VIEW),
    show: (page: Page<RoomView>) => list(ROOM_VIEW, page, IN_THREAD),
  },
  {
    name: 'list_topics',
    description: 'List topics, most recently active first.',
    does: operation(TopicsController, 'listActivity'),
    output: listShape(TOPIC),
    show: (page: Page<TopicView>) => list(TOPIC, page),
  },
  {
    name: 'read_topic',
    description:
      "Read a topic, task or fact, oldest message first. With no cursor it also gives a task's contract and result, or a fact's evidence. Pass resume_cursor as cursor later for what is new.",
    does: operation(TopicsController, 'listTopicMessages'),
    path: 'topic_id',
    listed: { offset: {} },
    output: listShape(MESSAGE).extend({
      resume_cursor: z.string(),
      topic: TOPIC.shape.optional(),
      task: TASK.shape.optional(),
      fact: FACT.shape.optional(),
    }),
    show: showTopic,
  },
  {
    name: 'read_message',
    description:
      'Read the whole of a message that was truncated. With action file, and a file_id as message_id, read a text file.',
    does: {
      message: operation(MessagesController, 'getMessage'),
      file: operation(FilesController, 'readFileText'),
    },
    defaultAction: 'message',
    path: 'message_id',
    listed: { offset: {} },
    output: noticeShape.extend({
      ...MESSAGE.shape.extend(FILE.shape.shape).partial().shape,
      untrusted: (MESSAGE.shape.shape.untrusted as z.ZodObject).extend({ name: z.string().optional() }),
    }),
    show: (read: MessageView | FileText) => ({
      notice: NOTICE,
      ...('file_id' in read ? FILE.show(read) : showMessage(read)),
    }),
  },
];
