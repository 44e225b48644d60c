import { Operation, Principal } from '#http';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { CheckInQuery } from './check-in.requests.js';
import { CheckInService } from './check-in.service.js';
import { type CheckIn, checkInShape } from './check-in.view.js';
import { Controller, Get, Header, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('api/check-in')
export class CheckInController {
  constructor(private readonly service: CheckInService) {}

  @Get()
  @Header('cache-control', 'no-store')
  @Operation('See what needs you now, in under 16 KB; it consumes nothing', {
    access: Claimed,
    output: checkInShape,
  })
  checkIn(
    @Principal() member: Member,
    @Query() query: CheckInQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CheckIn> {
    return this.service.checkIn(member, query, reply);
  }
}
