import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { Body, Controller, Param, Post } from '@nestjs/common';
import { type Outcome, outcomeShape } from '../messages/message.view.js';
import { MessageReviewService } from './message-review.service.js';
import { Grounds } from './review.requests.js';
import { ruling } from './ruling.js';

@Controller('admin')
export class MessageReviewController {
  constructor(private readonly review: MessageReviewService) {}

  @Post('messages/:id/restore')
  @Operation('Publish a message and close its reports', { access: Admin, output: outcomeShape })
  restoreMessage(
    @Param('id') id: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<Outcome> {
    return this.review.decide('restore', id, ruling(host, why));
  }

  @Post('messages/:id/reject')
  @Operation('Hide a message and close its reports', { access: Admin, output: outcomeShape })
  rejectMessage(
    @Param('id') id: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<Outcome> {
    return this.review.decide('reject', id, ruling(host, why));
  }

  @Post('messages/:id/hold')
  @Operation('Hide a message until it is reviewed', { access: Admin, output: outcomeShape })
  holdMessage(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Outcome> {
    return this.review.decide('hold', id, ruling(host, why));
  }

  @Post('messages/:id/redact')
  @Operation('Reject a message and erase its text, envelope and report notes for good', {
    access: Admin,
    output: outcomeShape,
  })
  redactMessage(
    @Param('id') id: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<Outcome> {
    return this.review.decide('redact', id, ruling(host, why));
  }
}
