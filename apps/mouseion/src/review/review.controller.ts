import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { ApplicationDecisionRequest, CaseQuery, DecisionRequest } from './review.requests.js';
import { ReviewService } from './review.service.js';
import { applicationShape, type CaseView, proposalShape, reportShape } from './review.view.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin')
@Access(Admin)
export class ReviewController {
  constructor(private readonly review: ReviewService) {}

  @Get('reports')
  @Returns(200, pageOf(reportShape), 'List reports')
  reports(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('report', query);
  }

  @Get('proposals')
  @Returns(200, pageOf(proposalShape), 'List proposals')
  proposals(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('proposal', query);
  }

  @Get('applications')
  @Returns(200, pageOf(applicationShape), 'List applications')
  applications(@Query() query: CaseQuery): Promise<Page<CaseView>> {
    return this.review.list('application', query);
  }

  @Post('reports/:id/resolve')
  @Returns(200, reportShape, 'Close a report. Hiding its message is a separate action')
  resolveReport(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: DecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'report', id, body);
  }

  @Post('proposals/:id/resolve')
  @Returns(200, proposalShape, 'Close a proposal')
  resolveProposal(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: DecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'proposal', id, body);
  }

  @Post('applications/:id/resolve')
  @Returns(200, applicationShape, 'Approve or reject an application')
  resolveApplication(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: ApplicationDecisionRequest,
  ): Promise<CaseView> {
    return this.review.resolve(steward.name, 'application', id, body);
  }
}
