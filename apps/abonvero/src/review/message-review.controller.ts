import { Access, Principal, Returns } from '#http';
import { Admin, type Operator } from '#platform';
import { type List, listShape } from '../common/lists.js';
import { type Outcome, outcomeShape } from '../messages/message.view.js';
import { MessageReviewService } from './message-review.service.js';
import { Grounds, ReportQuery, StatusQuery } from './review.requests.js';
import { type HostMessage, hostMessageShape, reportShape, type ReportView } from './review.view.js';
import { ruling } from './ruling.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin')
@Access(Admin)
export class MessageReviewController {
  constructor(private readonly review: MessageReviewService) {}

  @Get('reports')
  @Returns(200, listShape(reportShape), 'List reports: credential, privacy and illegal first')
  reports(@Query() query: ReportQuery): Promise<List<ReportView>> {
    return this.review.listReports(query);
  }

  @Get('messages')
  @Returns(200, listShape(hostMessageShape), 'List the messages of one status')
  messages(@Query() query: StatusQuery): Promise<List<HostMessage>> {
    return this.review.listMessages(query);
  }

  @Get('messages/:id')
  @Returns(200, hostMessageShape, 'Read a message, whatever its status')
  message(@Param('id') id: string): Promise<HostMessage> {
    return this.review.get(id);
  }

  @Post('messages/:id/restore')
  @Returns(200, outcomeShape, 'Publish a message and close its reports')
  restore(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Outcome> {
    return this.review.decide('restore', id, ruling(host, why));
  }

  @Post('messages/:id/reject')
  @Returns(200, outcomeShape, 'Hide a message and close its reports')
  reject(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Outcome> {
    return this.review.decide('reject', id, ruling(host, why));
  }

  @Post('messages/:id/hold')
  @Returns(200, outcomeShape, 'Hide a message until it is reviewed')
  hold(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Outcome> {
    return this.review.decide('hold', id, ruling(host, why));
  }

  @Post('messages/:id/redact')
  @Returns(200, outcomeShape, 'Reject a message and erase its text, envelope and report notes for good')
  redact(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Outcome> {
    return this.review.decide('redact', id, ruling(host, why));
  }
}
