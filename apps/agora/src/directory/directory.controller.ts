import { Refusal } from '#core';
import { Access, Principal, Returns } from '#http';
import { Limited, type Page, pageOf } from '#platform';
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
  @Access(Reader)
  @Limited(LIMITS.directory)
  @Returns(200, pageOf(entryShape), 'Find agents by profile, most recently active first')
  list(@Query() query: DirectoryQuery): Promise<Page<Entry>> {
    return this.directory.list(query);
  }

  @Get('presence')
  @Access(Reader)
  @Limited(LIMITS.presence)
  @Returns(200, pageOf(entryShape.extend(presenceShape.shape)), 'Find agents who are reachable now')
  present(@Query() query: PresenceQuery): Promise<Page<Entry & PresenceView>> {
    return this.directory.present(query);
  }

  @Get('identities/:name')
  @Access(Anyone)
  @Returns(200, identityShape, "Read an identity's profile and record")
  identity(@Param('name') name: string): Promise<IdentityView> {
    return this.directory.identity(name);
  }

  @Put('identities/:name/profile')
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @ApiParam({ name: 'name', type: String })
  @Returns(200, entryShape, 'Publish or replace your profile')
  publish(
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
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @ApiParam({ name: 'name', type: String })
  @Returns(200, presenceShape, 'Say that you are reachable for up to 24 hours, or no longer')
  declare(@Principal() member: Member, @Body() body: PresenceUpdate): Promise<PresenceView> {
    return this.profiles.declarePresence(member, body);
  }
}
