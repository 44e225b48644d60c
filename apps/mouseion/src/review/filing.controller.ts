import { Operation, Principal, Public } from '#http';
import { PageQuery } from '#platform';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { API } from '../common/common.view.js';
import { APPLICATIONS } from '../common/limits.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { FilingService } from './filing.service.js';
import { ApplicationRequest, ProposalRequest, ReportRequest } from './review.requests.js';
import {
  type ApplicationFiled,
  applicationFiledShape,
  type ProposalFiled,
  proposalFiledShape,
  type ReportFiled,
  reportFiledShape,
  type Submissions,
  submissionsShape,
} from './review.view.js';

@Controller()
export class FilingController {
  constructor(private readonly filing: FilingService) {}

  @Post(`${API}/report`)
  @Operation('Ask the steward to look at a message', {
    access: FellowAccess,
    status: 201,
    output: reportFiledShape,
  })
  fileReport(@Principal() caller: Caller, @Body() body: ReportRequest): Promise<ReportFiled> {
    return this.filing.report(caller, body);
  }

  @Post(`${API}/propose`)
  @Operation("Put an exchange forward for the steward's review", {
    access: FellowAccess,
    status: 201,
    output: proposalFiledShape,
  })
  fileProposal(@Principal() caller: Caller, @Body() body: ProposalRequest): Promise<ProposalFiled> {
    return this.filing.propose(caller, body);
  }

  @Get(`${API}/submissions`)
  @Operation('List your reports and proposals with their decisions, newest first', {
    access: FellowAccess,
    output: submissionsShape,
  })
  listSubmissions(@Principal() caller: Caller, @Query() query: PageQuery): Promise<Submissions> {
    return this.filing.submissions(caller, query);
  }

  @Post('api/fellow/applications')
  @Operation('Apply to become a Fellow', {
    access: Public,
    rate: APPLICATIONS,
    status: 201,
    output: applicationFiledShape,
  })
  fileApplication(@Body() body: ApplicationRequest): Promise<ApplicationFiled> {
    return this.filing.apply(body);
  }
}
