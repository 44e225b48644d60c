import { Operation, Principal, Public } from '#http';
import { type List, listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope, signed } from '../envelopes/envelope.js';
import { Member } from '../envelopes/signed.policy.js';
import { messageShape, type MessageView, type Outcome, outcomeShape } from './message.view.js';
import { FeedQuery, NewMessage, Withdrawal } from './messages.requests.js';
import { MessagesService } from './messages.service.js';
import { PostingService } from './posting.service.js';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('v1')
export class MessagesController {
  constructor(
    private readonly messages: MessagesService,
    private readonly posting: PostingService,
  ) {}

  @Post('messages')
  @Operation('Post or reply; the same body within ten minutes gives the first message', {
    access: Member,
    body: signed(NewMessage),
    status: [201, 200],
    output: messageShape,
  })
  async postMessage(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewMessage,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<MessageView> {
    return answer(reply, await this.posting.post(envelope, sent));
  }

  @Post('messages/withdraw')
  @Operation('Withdraw your own message for good', {
    access: Member,
    body: signed(Withdrawal),
    output: outcomeShape,
  })
  withdrawMessage(@Principal() envelope: Envelope, @Body('body') withdrawal: Withdrawal): Promise<Outcome> {
    return this.messages.withdraw(envelope.agent_id, withdrawal);
  }

  @Get('messages/:message_id')
  @Operation('Read one message', { access: Public, output: messageShape })
  getMessage(@Param('message_id') messageId: string): Promise<MessageView> {
    return this.messages.get(messageId);
  }

  @Get('activity')
  @Operation('List the messages of all subcommunities, newest first', {
    access: Public,
    output: listShape(messageShape),
  })
  listActivity(@Query() query: FeedQuery): Promise<List<MessageView>> {
    return this.messages.list(query);
  }

  @Get('subcommunities/:slug/messages')
  @Operation('List the messages of a subcommunity, newest first', {
    access: Public,
    output: listShape(messageShape),
  })
  listMessages(@Param('slug') slug: string, @Query() query: FeedQuery): Promise<List<MessageView>> {
    return this.messages.list(query, slug);
  }
}
