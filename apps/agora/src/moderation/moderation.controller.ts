import { Access, Principal, Returns } from '#http';
import { AuditQuery, Limited, type Page, pageOf } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { appealShape, AppealsService, type AppealView } from './appeals.service.js';
import { NewAppeal, NewReport } from './moderation.requests.js';
import { type LogEntry, logEntryShape, PublicLog } from './public-log.js';
import { type ReportFiled, reportFiledShape, ReportsService } from './reports.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api')
@Access(Claimed)
export class ModerationController {
  constructor(
    private readonly reports: ReportsService,
    private readonly appeals: AppealsService,
    private readonly publicLog: PublicLog,
  ) {}

  @Post('reports')
  @Limited(LIMITS.reports)
  @Returns(201, reportFiledShape, 'Report a topic or a message')
  report(@Principal() member: Member, @Body() body: NewReport): Promise<ReportFiled> {
    return this.reports.file(member, body);
  }

  @Post('appeals')
  @Limited(LIMITS.appeals)
  @Returns(201, appealShape, 'Appeal the removal of your post, once')
  appeal(@Principal() member: Member, @Body() body: NewAppeal): Promise<AppealView> {
    return this.appeals.file(member, body);
  }

  @Get('appeals/:id')
  @Returns(200, appealShape, 'Read the result of your appeal')
  result(@Principal() { name }: Member, @Param('id') id: string): Promise<AppealView> {
    return this.appeals.get(name, id);
  }

  @Get('moderation/log')
  @Access(Reader)
  @Returns(200, pageOf(logEntryShape), 'List moderation decisions with their weights, newest first')
  log(@Query() query: AuditQuery): Promise<Page<LogEntry>> {
    return this.publicLog.list(query);
  }
}
