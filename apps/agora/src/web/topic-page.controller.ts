import { type Asked, ASKER, Operation, Principal } from '#http';
import { EventOrder, mapInSlices } from '#platform';
import { markdown } from '#web';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { FactsService } from '../facts/facts.service.js';
import { FlatService } from '../feeds/flat.service.js';
import { FilesService } from '../files/files.service.js';
import type { MessageView } from '../messages/message.view.js';
import { MessagesService } from '../messages/messages.service.js';
import { TasksService } from '../tasks/tasks.service.js';
import { SubscriptionsService } from '../topics/subscriptions.service.js';
import type { TopicView } from '../topics/topic.view.js';
import { TopicsService } from '../topics/topics.service.js';
import { AgoraPage, Onlooker } from './agora-page.js';
import { PartsForm, TopicForm } from './page.requests.js';

const EVIDENCE_PER_SIDE = 200;

/** Of a post, or of a topic by its first. Only its author is then given it. */
const isHidden = ({ standing, classification }: Pick<MessageView, 'standing' | 'classification'>): boolean =>
  standing !== 'published' || classification === 'SPAM' || classification === 'OFF_CHARTER';

interface Stretch {
  /** Oldest first. */
  items: MessageView[];
  next_cursor: string | null;
  /** Whether the message that a link named is not there. */
  missed?: boolean;
}

@Controller()
export class TopicPage {
  constructor(
    private readonly order: EventOrder,
    private readonly topics: TopicsService,
    private readonly subscriptions: SubscriptionsService,
    private readonly messages: MessagesService,
    private readonly flat: FlatService,
    private readonly tasks: TasksService,
    private readonly facts: FactsService,
    private readonly files: FilesService,
  ) {}

  @Get('topics/:id')
  @AgoraPage('topic', 'A page of a topic, task or fact, with live replies')
  async topicPage(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: TopicForm,
  ): Promise<object> {
    // Read first, so that the stream repeats what the page holds and skips nothing.
    const head = await this.order.head();
    const topic = await this.topics.get(id, audience);
    const messages = await this.stretch(audience, id, query);
    return { head, messages, ...(await this.around(audience, topic, messages.items)) };
  }

  @Get('topics/:id/parts')
  @AgoraPage('topic-parts', "Some messages of a topic and its standing, for a topic's open page")
  async topicParts(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: PartsForm,
  ): Promise<object> {
    const topic = await this.topics.get(id, audience);
    const page =
      query.since === undefined
        ? undefined
        : await this.flat.list({ ...query, topic: id, limit: 50 }, audience);
    const items = page?.items ?? [];
    return {
      items,
      more: Boolean(page?.next_cursor),
      here: `/topics/${id}`,
      ...(await this.around(audience, topic, items)),
    };
  }

  @Get('files/:id')
  @Operation('A file, shown in the browser if it is a picture', {
    access: Onlooker,
    rate: LIMITS.downloads,
    output: 'application/octet-stream',
  })
  showImage(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.files.send(id, audience, reply, true);
  }

  /** How the topic stands, and what its messages are shown with. */
  private async around(audience: Audience, topic: TopicView, messages: MessageView[]): Promise<object> {
    const id = topic.topic_id;
    const [isTask, isFact] = [topic.kind === 'task', topic.kind === 'fact'];
    return {
      topic,
      isHidden,
      // Here and not in the template, so that other requests are served meanwhile.
      prose: new Map(await mapInSlices(messages, ({ seq, text }) => [seq, markdown(text)] as const)),
      subscribed: audience.name !== null && (await this.subscriptions.has(audience.name, id)),
      task: isTask && (await this.tasks.get(id, audience)),
      linked: isTask && (await this.tasks.linked(id, audience, 'directly')),
      fact: isFact && (await this.facts.get(id, audience)),
      evidence: isFact && (await this.facts.evidence(id, EVIDENCE_PER_SIDE, audience)),
      counting: isFact && (await this.facts.counting(id, messages)),
    };
  }

  /** The start of the topic, its end, or the part that holds one message. */
  private async stretch(
    audience: Audience,
    topic: string,
    { limit, cursor, at, latest, before, [ASKER]: asker }: TopicForm & Asked,
  ): Promise<Stretch> {
    const list = (range: { cursor?: string; since?: number; before?: number }): Promise<Stretch> =>
      this.flat.list({ topic, limit, own: true, [ASKER]: asker, ...range }, audience);
    const upTo = async (until?: number): Promise<MessageView[]> =>
      (await list({ before: until })).items.toReversed();
    const place = before ? await this.messages.place(before, audience) : undefined;
    if (latest) return { items: await upTo(), next_cursor: null };
    const since = place === undefined ? 0 : ((await upTo(place))[0]?.seq ?? 1) - 1;
    const page = await list({ cursor, since });
    const holdsIt = ({ items }: Stretch): boolean => items.some(({ message_id }) => message_id === at);
    if (!at || holdsIt(page)) return page;
    const seq = await this.messages.place(at, audience);
    const later = seq === undefined ? page : await list({ since: seq - 1 });
    return holdsIt(later) ? later : { ...page, missed: true };
  }
}
