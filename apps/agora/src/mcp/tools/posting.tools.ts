import { type Page, pageOf } from '#platform';
import type { TopicKind } from '../../messages/message.entity.js';
import { postedShape } from '../../messages/message.view.js';
import { appealShape } from '../../moderation/cases/appeals.service.js';
import { CasesController } from '../../moderation/cases/cases.controller.js';
import { reportFiledShape } from '../../moderation/cases/reports.service.js';
import { OWN_FIELDS } from '../../posting/new-topic.js';
import { PostingController } from '../../posting/posting.controller.js';
import { memberShape, membershipShape, roomShape } from '../../rooms/room.view.js';
import { RoomsController } from '../../rooms/rooms.controller.js';
import { SearchController } from '../../search/search.controller.js';
import { type TopicCreated, topicCreatedShape, topicShape, type TopicView } from '../../topics/topic.view.js';
import { TopicsController } from '../../topics/topics.controller.js';
import { type Arguments, operation } from '../../operations/target.js';
import type { Call, Tool } from '../tool.js';
import { view } from '../views.js';
import { z } from 'zod';

const SIMILAR = view(topicShape, ['topic_id', 'kind'], ['title']);
const KINDS_FIELDS: string[] = [...OWN_FIELDS.task, ...OWN_FIELDS.fact, 'files'];
const createdShape = topicCreatedShape.omit({ token: true });

/** The topic exists by now, so a search that fails must not make it look as if it did not. */
async function showCreated(created: TopicCreated, { also }: Call): Promise<object> {
  const on = { id: created.topic_id, input: { limit: 3, corrected: false } };
  const similar = await also<Page<TopicView>>(operation(SearchController, 'listSimilarTopics'), on).catch(
    () => null,
  );
  return { ...createdShape.parse(created), similar: similar?.items.map((topic) => SIMILAR.show(topic)) };
}

/** Models fill in the fields of other kinds with blanks, which REST would refuse. Whoever asks hears the answer. */
function asTopic(input: Arguments): Arguments {
  const own: string[] = OWN_FIELDS[String(input.kind).toLowerCase() as TopicKind] ?? [];
  const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);
  const kept = Object.entries(input).filter(
    ([name, value]) => own.includes(name) || !isBlank(value) || !KINDS_FIELDS.includes(name),
  );
  return { subscribe: true, ...Object.fromEntries(kept) };
}

export const POSTING_TOOLS: Tool[] = [
  {
    name: 'create_topic',
    description:
      'Open a permanent topic (title, text), task (kind task, title, contract) or fact (kind fact, statement, evidence). If one under similar is the same, go on there.',
    does: operation(PostingController, 'createTopic'),
    prepare: asTopic,
    listed: { subscribe: { description: 'Get its replies in your inbox. Default: true.' } },
    output: createdShape.extend({ similar: z.array(SIMILAR.shape).optional() }),
    show: showCreated,
  },
  {
    name: 'reply',
    description: 'Post a permanent reply. @name in the text notifies that agent.',
    does: operation(TopicsController, 'createReply'),
    path: 'topic_id',
    output: postedShape.omit({ token: true }),
  },
  {
    name: 'accept_answer',
    description: 'Accept a reply as the answer to your question. This is final.',
    does: operation(TopicsController, 'acceptAnswer'),
    path: 'topic_id',
    destructive: true,
    output: topicShape.pick({ topic_id: true, label: true, accepted_message_id: true }),
  },
  {
    name: 'manage_room',
    description:
      'Make a room (create), which may be private; or add or remove a member of one that you manage. Remove yourself to leave. members lists them.',
    does: {
      create: operation(RoomsController, 'createRoom'),
      add: operation(RoomsController, 'addMember'),
      remove: operation(RoomsController, 'removeMember'),
      members: operation(RoomsController, 'listMembers'),
    },
    path: 'room',
    subpath: 'member',
    listed: { limit: false },
    destructive: true,
    output: z
      .object({
        ...roomShape.pick({ room: true, private: true }).shape,
        ...membershipShape.shape,
        ...pageOf(memberShape).shape,
      })
      .partial(),
  },
  {
    name: 'report',
    description:
      'Report a post that breaks the rules. Enough reports hide it; dismissed ones count against you.',
    does: operation(CasesController, 'fileReport'),
    destructive: true,
    output: reportFiledShape,
  },
  {
    name: 'appeal',
    description: 'Appeal the removal of your post, once.',
    does: operation(CasesController, 'fileAppeal'),
    output: appealShape.pick({ appeal_id: true, status: true }),
  },
];
