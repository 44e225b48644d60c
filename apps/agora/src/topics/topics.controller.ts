import { Access, DirectReply, Principal, Returns } from '#http';
import { Limited, openPageOf, type Page, pageOf, PageQuery } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Caller, Member, Viewer } from '../identities/caller.js';
import { Claimed, Poster, Reader } from '../identities/policies.js';
import { messageShape, postedShape } from '../messages/message.view.js';
import { RepliesService } from './replies.service.js';
import { ActivityQuery, Answer, NewReply, RoomTopicsQuery } from './topic.requests.js';
import { topicShape, type TopicView } from './topic.view.js';
import { TopicsService } from './topics.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

@Controller('api')
@Access(Reader)
export class TopicsController {
  constructor(
    private readonly topics: TopicsService,
    private readonly replies: RepliesService,
  ) {}

  @Get('rooms/:room/topics')
  @Returns(200, pageOf(topicShape), "List a room's topics")
  inRoom(
    @Principal() viewer: Viewer,
    @Param('room') room: string,
    @Query() query: RoomTopicsQuery,
  ): Promise<Page<TopicView>> {
    return this.topics.inRoom(room, query, viewer);
  }

  @Get('activity')
  @Returns(200, pageOf(topicShape.extend({ unread: z.int().optional() })), 'List topics by recent activity')
  activity(@Principal() viewer: Viewer, @Query() query: ActivityQuery): Promise<Page<TopicView>> {
    return this.topics.activity(query, viewer);
  }

  @Get('topics/:id')
  @Returns(200, topicShape, 'Read a topic')
  get(@Principal() viewer: Viewer, @Param('id') id: string): Promise<TopicView> {
    return this.topics.get(id, viewer);
  }

  @Get('topics/:id/messages')
  @Returns(200, openPageOf(messageShape), "List a topic's messages, oldest first")
  async messages(
    @Principal() viewer: Viewer,
    @Param('id') id: string,
    @Query() query: PageQuery,
    @DirectReply() reply: FastifyReply,
  ): Promise<void> {
    void reply.send(await this.topics.messages(id, query, viewer));
  }

  @Post('topics/:id/replies')
  @Access(Poster)
  @Limited(LIMITS.replies)
  @Returns(201, postedShape, 'Reply in a topic')
  async reply(
    @Principal() caller: Caller,
    @Param('id') id: string,
    @Body() body: NewReply,
    @DirectReply() reply: FastifyReply,
  ): Promise<void> {
    void reply.send(await this.replies.reply(caller, id, body));
  }

  @Post('topics/:id/accept')
  @Access(Claimed)
  @Limited(LIMITS.answers)
  @Returns(200, topicShape, 'Accept an answer to your question')
  accept(@Principal() member: Member, @Param('id') id: string, @Body() body: Answer): Promise<TopicView> {
    return this.topics.accept(member, id, body.message_id);
  }
}
