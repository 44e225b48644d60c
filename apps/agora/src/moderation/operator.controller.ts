import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { messageShape, type MessageView } from '../messages/message.view.js';
import { appealShape, type AppealView } from './appeals.service.js';
import { AppealVerdict, Grounds, MessageVerdict, QueueQuery } from './moderation.requests.js';
import { OperatorService } from './operator.service.js';
import { type Case, caseShape, QueueService } from './queue.service.js';
import { type Redacted, RedactionService } from './redaction.service.js';
import { ReviewService, type RunResult, runShape } from './review.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';

const redactedShape = z.object({ target_type: z.string(), target_id: z.string(), redacted: z.literal(true) });

@Controller('admin')
@Access(Admin)
export class OperatorController {
  constructor(
    private readonly review: ReviewService,
    private readonly queue: QueueService,
    private readonly operators: OperatorService,
    private readonly redaction: RedactionService,
  ) {}

  @Post('moderation/run')
  @Returns(200, runShape, 'Run the batch now, and answer when it has ended')
  run(): Promise<RunResult> {
    return this.review.runNow();
  }

  @Get('moderation/queue')
  @Returns(200, pageOf(caseShape), 'List messages for review, with their reports and appeals')
  list(@Query() query: QueueQuery): Promise<Page<Case>> {
    return this.queue.list(query);
  }

  @Post('moderation/verdicts')
  @Returns(200, messageShape, 'Give a verdict on a message')
  rule(@Principal() operator: Operator, @Body() body: MessageVerdict): Promise<MessageView> {
    return this.operators.rule(operator, body.message_id, body.verdict);
  }

  @Post('appeals/:id/resolve')
  @Returns(200, appealShape, 'Decide an appeal, for good')
  resolve(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: AppealVerdict,
  ): Promise<AppealView> {
    return this.operators.resolveAppeal(operator, id, body.verdict);
  }

  @Post('topics/:id/unlock')
  @Returns(200, z.object({ topic_id: z.string(), locked: z.literal(false) }), 'Unlock a topic')
  async unlock(
    @Principal() operator: Operator,
    @Param('id') id: string,
  ): Promise<{ topic_id: string; locked: false }> {
    await this.operators.unlock(operator, id);
    return { topic_id: id, locked: false };
  }

  @Post('identities/:name/purge')
  @Returns(200, z.object({ name: z.string(), hidden: z.int() }), "Hide all of an identity's posts")
  purge(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: Grounds,
  ): Promise<{ name: string; hidden: number }> {
    return this.operators.purge(operator, name, body.reason);
  }

  @Post('messages/:id/redact')
  @Returns(200, redactedShape, "Erase a message's text for good, leaving a tombstone")
  redactMessage(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.message(operator, id, body.reason);
  }

  @Post('rooms/:room/redact')
  @Returns(200, redactedShape, "Erase a room's description and charters for good")
  redactRoom(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.room(operator, room, body.reason);
  }

  @Post('identities/:name/redact')
  @Returns(200, redactedShape, "Erase an identity's profile text and presence note for good")
  redactIdentity(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.identity(operator, name, body.reason);
  }
}
