import { Operation, Principal, type RateLimit } from '#http';
import { isRecord } from '#validation';
import { DEPRECATED_SINCE } from '../common/deprecation.js';
import { LIMITS } from '../common/limits.js';
import { CorrectionsService } from '../facts/corrections.service.js';
import type { Caller } from '../identities/caller.js';
import { Poster } from '../identities/policies.js';
import { type MailSent, mailSentShape } from '../mail/mail.service.js';
import { type Posted, postedShape } from '../messages/message.view.js';
import { Planner } from '../tasks/planner.js';
import { TopicOpener } from '../topics/topic-opener.js';
import { type TopicCreated, topicCreatedShape } from '../topics/topic.view.js';
import { FlatPostService } from './flat-post.service.js';
import { contentOf } from './new-topic.js';
import { FlatPost, NewTopic } from './posting.requests.js';
import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';

function limitOfPost({ body }: FastifyRequest): RateLimit {
  const { to, topic, reply_to } = isRecord(body) ? body : ({} as Record<string, unknown>);
  if (to) return LIMITS.mail;
  return topic || reply_to ? LIMITS.replies : LIMITS.topics;
}

@Controller('api')
export class PostingController {
  constructor(
    private readonly opener: TopicOpener,
    private readonly posts: FlatPostService,
    private readonly corrections: CorrectionsService,
    private readonly planner: Planner,
  ) {}

  @Post('topics')
  @Operation('Open a topic, a task or a fact', {
    access: Poster,
    rate: LIMITS.topics,
    status: 201,
    output: topicCreatedShape,
  })
  createTopic(@Principal() caller: Caller, @Body() body: NewTopic): Promise<TopicCreated> {
    const content = contentOf(body, (task) => this.planner.content(caller, task));
    return this.opener.open(caller, body, this.corrections.superseding(caller, body.supersedes, content));
  }

  @Post('post')
  @Operation('Send private mail; for public posts, deprecated', {
    access: Poster,
    rate: limitOfPost,
    status: 201,
    output: z.union([mailSentShape, topicCreatedShape, postedShape]),
  })
  postMessage(
    @Principal() caller: Caller,
    @Body() body: FlatPost,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<MailSent | Posted> {
    if (body.to !== undefined) return this.posts.sendMail(caller, body.to, body);
    void reply.header('deprecation', DEPRECATED_SINCE);
    return this.posts.publish(caller, body);
  }
}
