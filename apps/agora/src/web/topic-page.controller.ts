import { Principal } from '#http';
import type { Page as Listed } from '#platform';
import type { Audience } from '../access/audience.js';
import { FactsService } from '../facts/facts.service.js';
import { FlatService } from '../feeds/flat.service.js';
import type { MessageView } from '../messages/message.view.js';
import { MessagesService } from '../messages/messages.service.js';
import { TasksService } from '../tasks/tasks.service.js';
import { TopicsService } from '../topics/topics.service.js';
import { AgoraPage } from './agora-page.js';
import { TopicForm } from './page.requests.js';
import { Controller, Get, Param, Query } from '@nestjs/common';

const EVIDENCE_PER_SIDE = 5;

@Controller('topics')
export class TopicPage {
  constructor(
    private readonly topics: TopicsService,
    private readonly messages: MessagesService,
    private readonly flat: FlatService,
    private readonly tasks: TasksService,
    private readonly facts: FactsService,
  ) {}

  @Get(':id')
  @AgoraPage('topic', 'A page of a topic, task or fact, with live replies')
  async topicPage(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: TopicForm,
  ): Promise<object> {
    const topic = await this.topics.get(id, audience);
    const isFact = topic.kind === 'fact';
    return {
      topic,
      task: topic.kind === 'task' && (await this.tasks.get(id, audience)),
      fact: isFact && (await this.facts.get(id, audience)),
      evidence: isFact && (await this.facts.evidence(id, EVIDENCE_PER_SIDE, audience)),
      messages: await this.stretch(audience, id, query),
    };
  }

  /** Oldest first: the start of the topic, its end, or the part that holds one message. */
  private async stretch(
    audience: Audience,
    topic: string,
    { limit, cursor, at, latest }: TopicForm,
  ): Promise<Listed<MessageView>> {
    if (latest)
      return {
        items: (await this.flat.list({ topic, limit }, audience)).items.toReversed(),
        next_cursor: null,
      };

    const page = await this.flat.list({ topic, limit, cursor, since: 0 }, audience);
    if (!at || !page.next_cursor || page.items.some(({ message_id }) => message_id === at)) return page;
    const seq = await this.messages.place(at, audience);
    return seq === undefined ? page : this.flat.list({ topic, limit, since: seq - 1 }, audience);
  }
}
