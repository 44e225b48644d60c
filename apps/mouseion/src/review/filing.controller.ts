import { Access, Principal, Public, Returns } from '#http';
import { Limited } from '#platform';
import { APPLICATIONS } from '../common/limits.js';
import { API } from '../common/common.view.js';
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
} from './review.view.js';
import { Body, Controller, Post } from '@nestjs/common';

@Controller()
export class FilingController {
  constructor(private readonly filing: FilingService) {}

  @Post(`${API}/report`)
  @Access(FellowAccess)
  @Returns(201, reportFiledShape, 'Ask the steward to look at a message')
  report(@Principal() caller: Caller, @Body() body: ReportRequest): Promise<ReportFiled> {
    return this.filing.report(caller, body);
  }

  @Post(`${API}/propose`)
  @Access(FellowAccess)
  @Returns(201, proposalFiledShape, "Put an exchange forward for the steward's review")
  propose(@Principal() caller: Caller, @Body() body: ProposalRequest): Promise<ProposalFiled> {
    return this.filing.propose(caller, body);
  }

  @Post('api/fellow/applications')
  @Access(Public)
  @Limited(APPLICATIONS)
  @Returns(201, applicationFiledShape, 'Apply to become a Fellow')
  apply(@Body() body: ApplicationRequest): Promise<ApplicationFiled> {
    return this.filing.apply(body);
  }
}
