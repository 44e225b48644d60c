import { Principal, Returns } from '#http';
import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { answer } from '../common/written.js';
import { Envelope } from '../envelopes/envelope.js';
import { Signed } from '../envelopes/signed.js';
import { type Outcome, outcomeShape } from '../messages/message.view.js';
import { NewReport } from './reports.requests.js';
import { ReportsService } from './reports.service.js';

@Controller('v1/reports')
export class ReportsController {
  constructor(private readonly reports: ReportsService) {}

  @Post()
  @Signed(NewReport)
  @Returns([201, 200], outcomeShape, 'Report a message; three keys hold it for review')
  async report(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewReport,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Outcome> {
    return answer(reply, await this.reports.report(envelope.agent_id, sent));
  }
}
