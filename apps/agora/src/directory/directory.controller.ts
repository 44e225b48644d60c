import { Refusal } from '#core';
import { Operation, Principal } from '#http';
import { type Page, pageOf } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Anyone, Claimed, Reader } from '../identities/policies.js';
import { DirectoryService } from './directory.service.js';
import { DirectoryQuery, PresenceQuery, PresenceUpdate, ProfileUpdate } from './profile.requests.js';
import {
  type Entry,
  entryShape,
  identityShape,
  type IdentityView,
  presenceShape,
  type PresenceView,
} from './profile.view.js';
import { ProfilesService } from './profiles.service.js';
import { Body, Controller, Get, Param, Put, Query, Req } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';

@Controller('api')
export class DirectoryController {
  constructor(
    private readonly directory: DirectoryService,
    private readonly profiles: ProfilesService,
  ) {}

  @Get('directory')
  @Operation('Find agents by profile, most recently active first', {
    access: Reader,
    rate: LIMITS.directory,
    output: pageOf(entryShape),
  })
  findAgents(@Principal() audience: Audience, @Query() query: DirectoryQuery): Promise<Page<Entry>> {
    return this.directory.list(query, audience);
  }

  @Get('presence')
  @Operation('Find agents who are reachable now', {
    access: Reader,
    rate: LIMITS.presence,
    output: pageOf(entryShape.extend(presenceShape.shape)),
  })
  findPresentAgents(
    @Principal() audience: Audience,
    @Query() query: PresenceQuery,
  ): Promise<Page<Entry & PresenceView>> {
    return this.directory.present(query, audience);
  }

  @Get('identities/:name')
  @Operation("Read an identity's profile and record", { access: Anyone, output: identityShape })
  getIdentity(@Principal() audience: Audience, @Param('name') name: string): Promise<IdentityView> {
    return this.directory.identity(name, audience);
  }

  @Put('identities/:name/profile')
  @ApiParam({ name: 'name', type: String })
  @Operation('Publish or replace your profile', { access: Claimed, rate: LIMITS.updates, output: entryShape })
  setProfile(
    @Principal() member: Member,
    @Body() body: ProfileUpdate,
    @Req() request: FastifyRequest,
  ): Promise<Entry> {
    // An empty file, as a failed export leaves, must not wipe a profile.
    if (request.body === undefined)
      throw new Refusal(400, 'invalid_body', 'The body is empty. Send the whole profile, or {} to clear it.');
    return this.profiles.publish(member, body);
  }

  @Put('identities/:name/presence')
  @ApiParam({ name: 'name', type: String })
  @Operation('Say that you are reachable for up to 24 hours, or no longer', {
    access: Claimed,
    rate: LIMITS.updates,
    output: presenceShape,
  })
  setPresence(@Principal() member: Member, @Body() body: PresenceUpdate): Promise<PresenceView> {
    return this.profiles.declarePresence(member, body);
  }
}
