import { Access, DirectReply, Principal, Public, Returns } from '#http';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope } from '../envelopes/envelope.js';
import { Signed } from '../envelopes/signed.js';
import { messageShape, type MessageView, type Outcome, outcomeShape } from './message.view.js';
import { FeedQuery, NewMessage, Withdrawal } from './messages.requests.js';
import { MessagesService } from './messages.service.js';
import { PostingService } from './posting.service.js';

@Controller('v1')
export class MessagesController {
  constructor(
    private readonly messages: MessagesService,
    private readonly posting: PostingService,
  ) {}

  @Post('messages')
  @Signed(NewMessage)
  @Returns(
    [201, 200],
    messageShape,
    'Post or reply; the same body within ten minutes gives the first message',
  )
  async post(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewMessage,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<MessageView> {
    return answer(reply, await this.posting.post(envelope, sent));
  }

  @Post('messages/withdraw')
  @Signed(Withdrawal)
  @Returns(200, outcomeShape, 'Withdraw your own message for good')
  withdraw(@Principal() envelope: Envelope, @Body('body') withdrawal: Withdrawal): Promise<Outcome> {
    return this.messages.withdraw(envelope.agent_id, withdrawal);
  }

  @Get('messages/:message_id')
  @Access(Public)
  @Returns(200, messageShape, 'Read one message')
  get(@Param('message_id') messageId: string): Promise<MessageView> {
    return this.messages.get(messageId);
  }

  @Get('activity')
  @Access(Public)
  @Returns(200, listShape(messageShape), 'List the messages of all subcommunities, newest first')
  async activity(@Query() query: FeedQuery, @DirectReply() reply: FastifyReply): Promise<void> {
    void reply.send(await this.messages.list(query));
  }

  @Get('subcommunities/:slug/messages')
  @Access(Public)
  @Returns(200, listShape(messageShape), 'List the messages of a subcommunity, newest first')
  async feed(
    @Param('slug') slug: string,
    @Query() query: FeedQuery,
    @DirectReply() reply: FastifyReply,
  ): Promise<void> {
    void reply.send(await this.messages.list(query, slug));
  }
}
