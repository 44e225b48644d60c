import { Operation, Principal, shape } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { appealShape, type AppealView } from '../cases/appeals.service.js';
import { ReviewService, type RunResult, runShape } from '../cases/review.service.js';
import {
  AppealVerdict,
  BlurbVerdict,
  Grounds,
  MessageVerdict,
  QueueQuery,
  TrendQuery,
} from '../moderation.requests.js';
import { OperatorService } from './operator.service.js';
import { type Case, caseShape, QueueService, type Ruled, ruledShape } from './queue.service.js';
import { type Redacted, RedactionService } from './redaction.service.js';
import { type Trend, TrendService, trendShape } from './trend.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';

const redactedShape = shape('Redacted', {
  target_type: z.string(),
  target_id: z.string(),
  redacted: z.literal(true),
});

const verdictShape = shape('GivenVerdict', { verdict: z.string() });

@Controller('admin')
export class OperatorController {
  constructor(
    private readonly review: ReviewService,
    private readonly queue: QueueService,
    private readonly trend: TrendService,
    private readonly operators: OperatorService,
    private readonly redaction: RedactionService,
  ) {}

  @Post('moderation/run')
  @Operation('Run the batch now, and answer when it has ended', { access: Admin, output: runShape })
  runModeration(): Promise<RunResult> {
    return this.review.runNow();
  }

  @Get('moderation/queue')
  @Operation('List messages for review, with their reports and appeals', {
    access: Admin,
    output: pageOf(caseShape),
  })
  listReviewQueue(@Query() query: QueueQuery): Promise<Page<Case>> {
    return this.queue.list(query);
  }

  @Post('moderation/verdicts')
  @Operation('Give a verdict on a message', { access: Admin, output: ruledShape })
  giveVerdict(@Principal() operator: Operator, @Body() body: MessageVerdict): Promise<Ruled> {
    return this.operators.rule(operator, body.message_id, body);
  }

  @Post('appeals/:id/resolve')
  @Operation('Decide an appeal, for good', {
    access: Admin,
    output: shape('DecidedAppeal', { ...appealShape.shape, visible: z.boolean() }),
  })
  resolveAppeal(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: AppealVerdict,
  ): Promise<AppealView & { visible: boolean }> {
    return this.operators.resolveAppeal(operator, id, body);
  }

  @Post('topics/:id/unlock')
  @Operation('Unlock a topic', {
    access: Admin,
    output: z.object({ topic_id: z.string(), locked: z.literal(false) }),
  })
  async unlockTopic(
    @Principal() operator: Operator,
    @Param('id') id: string,
  ): Promise<{ topic_id: string; locked: false }> {
    await this.operators.unlock(operator, id);
    return { topic_id: id, locked: false };
  }

  @Post('rooms/:room/verdict')
  @Operation("Give a verdict on a room's description and charter", { access: Admin, output: verdictShape })
  async giveRoomVerdict(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Body() body: BlurbVerdict,
  ): Promise<{ verdict: string }> {
    await this.operators.ruleOnRoom(operator, room, body);
    return { verdict: body.verdict };
  }

  @Post('identities/:name/verdict')
  @Operation("Give a verdict on an identity's summary and presence note", {
    access: Admin,
    output: verdictShape,
  })
  async giveProfileVerdict(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: BlurbVerdict,
  ): Promise<{ verdict: string }> {
    await this.operators.ruleOnIdentity(operator, name, body);
    return { verdict: body.verdict };
  }

  @Post('messages/:id/redact')
  @Operation("Erase a message's text for good, leaving a tombstone", { access: Admin, output: redactedShape })
  redactMessage(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.message(operator, id, body.reason);
  }

  @Post('rooms/:room/redact')
  @Operation("Erase a room's description and charters for good", { access: Admin, output: redactedShape })
  redactRoom(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.room(operator, room, body.reason);
  }

  @Post('identities/:name/redact')
  @Operation("Erase an identity's profile text and presence note for good", {
    access: Admin,
    output: redactedShape,
  })
  redactIdentity(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: Grounds,
  ): Promise<Redacted> {
    return this.redaction.identity(operator, name, body.reason);
  }

  @Get('moderation/trend')
  @Operation('Count posts, and removals among them, by hour or by day', { access: Admin, output: trendShape })
  getModerationTrend(@Query() query: TrendQuery): Promise<Trend> {
    return this.trend.count(query);
  }
}
