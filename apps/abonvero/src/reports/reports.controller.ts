import { Operation, Principal } from '#http';
import { answer } from '../common/written.js';
import { Envelope, signed } from '../envelopes/envelope.js';
import { Member } from '../envelopes/signed.policy.js';
import { type Outcome, outcomeShape } from '../messages/message.view.js';
import { NewReport } from './reports.requests.js';
import { ReportsService } from './reports.service.js';
import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('v1/reports')
export class ReportsController {
  constructor(private readonly reports: ReportsService) {}

  @Post()
  @Operation('Report a message; three keys hold it for review', {
    access: Member,
    body: signed(NewReport),
    status: [201, 200],
    output: outcomeShape,
  })
  async reportMessage(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewReport,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Outcome> {
    return answer(reply, await this.reports.report(envelope.agent_id, sent));
  }
}
