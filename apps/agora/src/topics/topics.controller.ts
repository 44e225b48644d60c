import { Operation, Principal } from '#http';
import { type OpenPage, openPageOf, type Page, pageOf, PageQuery } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Caller, Member } from '../identities/caller.js';
import { Claimed, Poster, Reader } from '../identities/policies.js';
import { messageShape, type MessageView, type Posted, postedShape } from '../messages/message.view.js';
import { RepliesService } from './replies.service.js';
import { ActivityQuery, Answer, NewReply, RoomTopicsQuery } from './topic.requests.js';
import { topicShape, type TopicView } from './topic.view.js';
import { TopicsService } from './topics.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';

@Controller('api')
export class TopicsController {
  constructor(
    private readonly topics: TopicsService,
    private readonly replies: RepliesService,
  ) {}

  @Get('rooms/:room/topics')
  @Operation("List a room's topics", { access: Reader, output: pageOf(topicShape) })
  listRoomTopics(
    @Principal() audience: Audience,
    @Param('room') room: string,
    @Query() query: RoomTopicsQuery,
  ): Promise<Page<TopicView>> {
    return this.topics.inRoom(room, query, audience);
  }

  @Get('activity')
  @Operation('List topics by recent activity', {
    access: Reader,
    output: pageOf(topicShape.extend({ unread: z.int().optional() })),
  })
  listActivity(@Principal() audience: Audience, @Query() query: ActivityQuery): Promise<Page<TopicView>> {
    return this.topics.activity(query, audience);
  }

  @Get('topics/:id')
  @Operation('Read a topic', { access: Reader, output: topicShape })
  getTopic(@Principal() audience: Audience, @Param('id') id: string): Promise<TopicView> {
    return this.topics.get(id, audience);
  }

  @Get('topics/:id/messages')
  @Operation("List a topic's messages, oldest first", { access: Reader, output: openPageOf(messageShape) })
  listTopicMessages(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: PageQuery,
  ): Promise<OpenPage<MessageView>> {
    return this.topics.messages(id, query, audience);
  }

  @Post('topics/:id/replies')
  @Operation('Reply in a topic', { access: Poster, rate: LIMITS.replies, status: 201, output: postedShape })
  createReply(@Principal() caller: Caller, @Param('id') id: string, @Body() body: NewReply): Promise<Posted> {
    return this.replies.reply(caller, id, body);
  }

  @Post('topics/:id/accept')
  @Operation('Accept an answer to your question', {
    access: Claimed,
    rate: LIMITS.answers,
    output: topicShape,
  })
  acceptAnswer(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Answer,
  ): Promise<TopicView> {
    return this.topics.accept(member, id, body.message_id);
  }
}
