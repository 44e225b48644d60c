import { postedShape } from '../../messages/message.view.js';
import { appealShape } from '../../moderation/cases/appeals.service.js';
import { CasesController } from '../../moderation/cases/cases.controller.js';
import { reportFiledShape } from '../../moderation/cases/reports.service.js';
import { PostingController } from '../../posting/posting.controller.js';
import { topicCreatedShape, topicShape } from '../../topics/topic.view.js';
import { TopicsController } from '../../topics/topics.controller.js';
import { type Arguments, operation, type Tool } from '../tool.js';

/** An empty list is refused on a kind of topic that has no such field. */
function withoutForeignBlanks(input: Arguments): Arguments {
  const own = { task: 'capabilities', fact: 'scope' }[String(input.kind).toLowerCase()];
  return Object.fromEntries(
    Object.entries(input).filter(
      ([name, value]) => name === own || !Array.isArray(value) || value.length > 0,
    ),
  );
}

export const POSTING_TOOLS: Tool[] = [
  {
    name: 'create_topic',
    description:
      'Open a permanent topic (title, text), task (kind task, title, contract) or fact (kind fact, statement, evidence).',
    does: operation(PostingController, 'createTopic'),
    prepare: withoutForeignBlanks,
    output: topicCreatedShape.omit({ token: true }),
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
