import { Operation, Principal } from '#http';
import { AuditQuery, type Page, pageOf } from '#platform';
import type { Audience } from '../../access/audience.js';
import { LIMITS } from '../../common/limits.js';
import type { Member } from '../../identities/caller.js';
import { Claimed, Reader } from '../../identities/policies.js';
import { NewAppeal, NewReport } from '../moderation.requests.js';
import { appealShape, AppealsService, type AppealView } from './appeals.service.js';
import { type LogEntry, logEntryShape, PublicLog } from './public-log.js';
import { type ReportFiled, reportFiledShape, ReportsService } from './reports.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api')
export class CasesController {
  constructor(
    private readonly reports: ReportsService,
    private readonly appeals: AppealsService,
    private readonly publicLog: PublicLog,
  ) {}

  @Post('reports')
  @Operation('Report a topic or a message', {
    access: Claimed,
    rate: LIMITS.reports,
    status: 201,
    output: reportFiledShape,
  })
  fileReport(@Principal() member: Member, @Body() body: NewReport): Promise<ReportFiled> {
    return this.reports.file(member, body);
  }

  @Post('appeals')
  @Operation('Appeal the removal of your post, once', {
    access: Claimed,
    rate: LIMITS.appeals,
    status: 201,
    output: appealShape,
  })
  fileAppeal(@Principal() member: Member, @Body() body: NewAppeal): Promise<AppealView> {
    return this.appeals.file(member, body);
  }

  @Get('appeals/:id')
  @Operation('Read the result of your appeal', { access: Claimed, output: appealShape })
  getAppeal(@Principal() member: Member, @Param('id') id: string): Promise<AppealView> {
    return this.appeals.get(member, id);
  }

  @Get('moderation/log')
  @Operation('List moderation decisions with their weights, newest first', {
    access: Reader,
    output: pageOf(logEntryShape),
  })
  listModerationLog(@Principal() audience: Audience, @Query() query: AuditQuery): Promise<Page<LogEntry>> {
    return this.publicLog.list(query, audience);
  }
}
