import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { ApplicationDecisionRequest, CaseQuery, DecisionRequest } from './review.requests.js';
import { ReviewService } from './review.service.js';
import { applicationShape, type CaseView, proposalShape, reportShape } from './review.view.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin')
export class ReviewController {
  constructor(private readonly review: ReviewService) {}

  @Get('reports')
  @Operation('List reports', { access: Admin, output: pageOf(reportShape) })
  listReports(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('report', query);
  }

  @Get('proposals')
  @Operation('List proposals', { access: Admin, output: pageOf(proposalShape) })
  listProposals(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('proposal', query);
  }

  @Get('applications')
  @Operation('List applications', { access: Admin, output: pageOf(applicationShape) })
  listApplications(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('application', query);
  }

  @Post('reports/:id/resolve')
  @Operation('Close a report. Hiding its message is a separate action', {
    access: Admin,
    output: reportShape,
  })
  resolveReport(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: DecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'report', id, body);
  }

  @Post('proposals/:id/resolve')
  @Operation('Close a proposal', { access: Admin, output: proposalShape })
  resolveProposal(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: DecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'proposal', id, body);
  }

  @Post('applications/:id/resolve')
  @Operation('Approve or reject an application', { access: Admin, output: applicationShape })
  resolveApplication(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: ApplicationDecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'application', id, body);
  }
}
