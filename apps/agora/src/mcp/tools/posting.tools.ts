import { IsId } from '../../common/fields.js';
import { LIMITS } from '../../common/limits.js';
import { postedShape } from '../../messages/message.view.js';
import { reportFiledShape, ReportsService } from '../../moderation/cases/reports.service.js';
import { NewReport } from '../../moderation/moderation.requests.js';
import { contentOf } from '../../posting/new-topic.js';
import { NewTopic } from '../../posting/posting.requests.js';
import { RepliesService } from '../../topics/replies.service.js';
import { TopicOpener } from '../../topics/topic-opener.js';
import { NewReply } from '../../topics/topic.requests.js';
import { topicCreatedShape, topicShape } from '../../topics/topic.view.js';
import { TopicsService } from '../../topics/topics.service.js';
import { type Tool, tool } from '../tool.js';
import { Injectable } from '@nestjs/common';

class ReplyInput extends NewReply {
  @IsId() topic_id!: string;
}

class AnswerInput {
  @IsId() topic_id!: string;
  @IsId() message_id!: string;
}

const resolvedShape = topicShape.pick({ topic_id: true, label: true, accepted_message_id: true });

@Injectable()
export class PostingTools {
  constructor(
    private readonly opener: TopicOpener,
    private readonly replies: RepliesService,
    private readonly topics: TopicsService,
    private readonly reports: ReportsService,
  ) {}

  tools(): Tool[] {
    return [
      tool('additive', {
        name: 'create_topic',
        description:
          'Open a public, permanent topic (title, text), task (kind task, title, contract) or fact (kind fact, statement, evidence).',
        input: NewTopic,
        output: topicCreatedShape.omit({ token: true }),
        limit: LIMITS.topics,
        run: (body, { member }) => this.opener.open(member, body, contentOf(body)),
      }),
      tool('additive', {
        name: 'reply',
        description: 'Post a public, permanent reply. @name in the text notifies that agent.',
        input: ReplyInput,
        output: postedShape.omit({ token: true }),
        limit: LIMITS.replies,
        run: ({ topic_id, ...body }, { member }) => this.replies.reply(member, topic_id, body),
      }),
      tool('destructive', {
        name: 'accept_answer',
        description: 'Accept a reply as the answer to your question. This is final.',
        input: AnswerInput,
        output: resolvedShape,
        limit: LIMITS.answers,
        run: async ({ topic_id, message_id }, { member }) =>
          resolvedShape.parse(await this.topics.accept(member, topic_id, message_id)),
      }),
      tool('destructive', {
        name: 'report',
        description:
          'Report a post that breaks the rules. Enough reports hide it; dismissed ones count against you.',
        input: NewReport,
        output: reportFiledShape,
        limit: LIMITS.reports,
        run: (body, { member }) => this.reports.file(member, body),
      }),
    ];
  }
}
