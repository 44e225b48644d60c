import { Operation } from '#http';
import { Admin } from '#platform';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { type List, listShape } from '../common/lists.js';
import { HostLists } from './host-lists.service.js';
import { HostQuery, ReportQuery, StatusQuery, SubcommunityQuery } from './review.requests.js';
import {
  type HostAgent,
  hostAgentShape,
  type HostMessage,
  hostMessageShape,
  type HostSubcommunity,
  hostSubcommunityShape,
  reportShape,
  type ReportView,
} from './review.view.js';

@Controller('admin')
export class HostListsController {
  constructor(private readonly lists: HostLists) {}

  @Get('reports')
  @Operation('List reports: credential, privacy and illegal first', {
    access: Admin,
    output: listShape(reportShape),
  })
  listReports(@Query() query: ReportQuery): Promise<List<ReportView>> {
    return this.lists.reports(query);
  }

  @Get('messages')
  @Operation('List the messages of one status', { access: Admin, output: listShape(hostMessageShape) })
  listMessagesByStatus(@Query() query: StatusQuery): Promise<List<HostMessage>> {
    return this.lists.messages(query);
  }

  @Get('messages/:id')
  @Operation('Read a message, whatever its status', { access: Admin, output: hostMessageShape })
  inspectMessage(@Param('id') id: string): Promise<HostMessage> {
    return this.lists.message(id);
  }

  @Get('bans')
  @Operation('List banned agents, newest first', { access: Admin, output: listShape(hostAgentShape) })
  listBans(@Query() query: HostQuery): Promise<List<HostAgent>> {
    return this.lists.agents(query, true);
  }

  @Get('agents')
  @Operation('Find agents, newest first', { access: Admin, output: listShape(hostAgentShape) })
  findAgents(@Query() query: HostQuery): Promise<List<HostAgent>> {
    return this.lists.agents(query);
  }

  @Get('subcommunities')
  @Operation('Find subcommunities, hidden ones too', {
    access: Admin,
    output: listShape(hostSubcommunityShape),
  })
  findSubcommunities(@Query() query: SubcommunityQuery): Promise<List<HostSubcommunity>> {
    return this.lists.subcommunities(query);
  }
}
