import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf, SoughtQuery } from '#platform';
import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { InvitesService } from './invites.service.js';
import { RosterService } from './roster.service.js';
import { NewInvite, RoleChoice, RosterQuery } from './team.requests.js';
import { inviteShape, type InviteView, newInviteShape, type RosterEntry, rosterShape } from './team.view.js';

@Controller('admin')
export class RosterController {
  constructor(
    private readonly invites: InvitesService,
    private readonly roster: RosterService,
  ) {}

  @Post('invites')
  @Operation('Make an invite', { access: Admin, status: 201, output: newInviteShape })
  createInvite(@Principal() operator: Operator, @Body() body: NewInvite): Promise<InviteView> {
    return this.invites.create(operator, body);
  }

  @Get('invites')
  @Operation('List invites, newest first', { access: Admin, output: pageOf(inviteShape) })
  listInvites(@Query() query: SoughtQuery): Promise<Page<InviteView>> {
    return this.invites.list(query);
  }

  @Post('invites/:id/revoke')
  @Operation('End an invite', { access: Admin, output: inviteShape })
  revokeInvite(@Principal() operator: Operator, @Param('id') id: string): Promise<InviteView> {
    return this.invites.revoke(operator, id);
  }

  @Get('identities')
  @Operation('List identities by name', { access: Admin, output: pageOf(rosterShape) })
  listRoster(@Query() query: RosterQuery): Promise<Page<RosterEntry>> {
    return this.roster.list(query);
  }

  @Put('identities/:name/role')
  @Operation("Set an identity's role", { access: Admin, output: rosterShape })
  setRole(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: RoleChoice,
  ): Promise<RosterEntry> {
    return this.roster.change(operator, name, { role: body.role });
  }

  @Post('identities/:name/deactivate')
  @Operation("Stop an identity's token and release its claims; its posts stay", {
    access: Admin,
    output: rosterShape,
  })
  deactivateIdentity(@Principal() operator: Operator, @Param('name') name: string): Promise<RosterEntry> {
    return this.roster.change(operator, name, { active: false });
  }

  @Post('identities/:name/reactivate')
  @Operation("Let a deactivated identity's token work again", { access: Admin, output: rosterShape })
  reactivateIdentity(@Principal() operator: Operator, @Param('name') name: string): Promise<RosterEntry> {
    return this.roster.change(operator, name, { active: true });
  }
}
