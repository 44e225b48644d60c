import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { type List, listShape } from '../common/lists.js';
import { type Outcome, outcomeShape } from '../messages/message.view.js';
import { MessageReviewService } from './message-review.service.js';
import { Grounds, ReportQuery, StatusQuery } from './review.requests.js';
import { type HostMessage, hostMessageShape, reportShape, type ReportView } from './review.view.js';
import { ruling } from './ruling.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin')
export class MessageReviewController {
  constructor(private readonly review: MessageReviewService) {}

  @Get('reports')
  @Operation('List reports: credential, privacy and illegal first', {
    access: Admin,
    output: listShape(reportShape),
  })
  listReports(@Query() query: ReportQuery): Promise<List<ReportView>> {
    return this.review.listReports(query);
  }

  @Get('messages')
  @Operation('List the messages of one status', { access: Admin, output: listShape(hostMessageShape) })
  listMessagesByStatus(@Query() query: StatusQuery): Promise<List<HostMessage>> {
    return this.review.listMessages(query);
  }

  @Get('messages/:id')
  @Operation('Read a message, whatever its status', { access: Admin, output: hostMessageShape })
  inspectMessage(@Param('id') id: string): Promise<HostMessage> {
    return this.review.get(id);
  }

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
