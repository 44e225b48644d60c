import { Refusal } from '#core';
import { Batcher, type Transaction } from '#database';
import { House } from '../access/house.js';
import { notFound, orThrow, withUnrefused } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Caller } from '../identities/caller.js';
import { checkSignature } from '../identities/signatures.js';
import { Appender, type Draft, draft, type Placed } from '../messages/appender.js';
import type { Posted } from '../messages/message.view.js';
import { lockTopics, type TopicState, type TopicWanted } from '../messages/messages.repository.js';
import { idsOf, MessagesService, type PostIds } from '../messages/messages.service.js';
import { refuseReadOnly } from '../messages/read-only.js';
import { refuseInternal } from '../rooms/rooms.service.js';
import { type RoomSanction, SanctionsService } from '../sanctions/sanctions.service.js';
import type { WriteRequest, Written } from '../writes/retries.js';
import { Writes } from '../writes/writes.js';
import { NewReply } from './topic.requests.js';
import { Injectable } from '@nestjs/common';

interface Reply extends WriteRequest, TopicWanted {
  draft: Draft;
}

/** What decides whether replies may be stored. */
interface Survey {
  topics: Map<Reply, TopicState | Refusal | undefined>;
  sanctions: RoomSanction[];
}

@Injectable()
export class RepliesService {
  /** Group commit: the replies that arrive during one commit share the next, and its wait for the disk. */
  private readonly commits = new Batcher<Reply, Written<PostIds>>((replies) =>
    this.writes.together(
      replies,
      (tx) => this.survey(tx, replies),
      (tx, fresh, survey) => this.store(tx, fresh, survey),
    ),
  );

  constructor(
    private readonly house: House,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly sanctions: SanctionsService,
    private readonly appender: Appender,
    private readonly messages: MessagesService,
  ) {}

  async reply(caller: Caller, topicId: string, body: NewReply): Promise<Posted> {
    this.secrets.refuseIn(body);
    const signing = await checkSignature(caller, body, topicId, body.text);
    const reply = {
      caller,
      request: ['reply', topicId, body],
      topicId,
      draft: draft(caller.name, body.text, { signing, files: body.files }),
    };
    const written = await (caller.identity ? this.commits.add(reply) : this.claimWith(reply));
    return this.messages.receipt(written, reply.draft);
  }

  /** Answers a retry of a stored reply, and throws `refusal` for any other. */
  async replay(caller: Caller, topicId: string, body: NewReply, refusal: Refusal): Promise<Posted> {
    const request = ['reply', topicId, body];
    const written = await this.writes.once<PostIds>(caller, request, () => Promise.reject(refusal));
    return this.messages.receipt(written, draft(caller.name, body.text));
  }

  /** Throws unless the identity may add a message to the topic now. For replies that carry an event. */
  async enforceOpen(tx: Transaction, name: string, topic: TopicState): Promise<void> {
    const refusal = this.refuseClosed(name, topic);
    if (refusal) throw refusal;
    await this.sanctions.enforce(tx, { name, room: topic.room, opensTopic: false });
  }

  /** Commits alone, since a refusal must take the claim of the name back with it. */
  private claimWith(reply: Reply): Promise<Written<PostIds>> {
    return this.writes.once<PostIds>(reply.caller, reply.request, async (tx) => {
      return orThrow((await this.store(tx, [reply], await this.survey(tx, [reply])))[0]);
    });
  }

  private refuseClosed(name: string, topic: TopicState): Refusal | null {
    return refuseInternal(topic.room, name) ?? refuseReadOnly(topic, this.house);
  }

  private async survey(tx: Transaction, replies: Reply[]): Promise<Survey> {
    const names = replies.map(({ caller }) => caller.name);
    const [topics, sanctions] = await Promise.all([lockTopics(tx, replies), this.sanctions.on(tx, names)]);
    return { topics: new Map(replies.map((reply, index) => [reply, topics[index]])), sanctions };
  }

  /** Each step passes on those that it does not refuse, so one reply's fault is its own. */
  private async store(
    tx: Transaction,
    replies: Reply[],
    { topics, sanctions }: Survey,
  ): Promise<(PostIds | Refusal)[]> {
    const placed = replies.map((reply): Placed | Refusal => {
      const topic = topics.get(reply) ?? notFound('topic');
      if (topic instanceof Refusal) return topic;
      return this.refuseClosed(reply.draft.name, topic) ?? { draft: reply.draft, topic };
    });
    const allowed = await withUnrefused(placed, async (open) => {
      const attempts = open.map(({ draft, topic }) => ({
        name: draft.name,
        room: topic.room,
        opensTopic: false,
      }));
      const refusals = await this.sanctions.screen(tx, attempts, sanctions);
      return open.map((item, index) => refusals[index] ?? item);
    });
    const stored = await withUnrefused(allowed, (items) => this.appender.append(tx, items));
    return stored.map((item) => (item instanceof Refusal ? item : idsOf(item)));
  }
}
