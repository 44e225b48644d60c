import { Access, Principal, Public, Returns } from '#http';
import { Admin, Limited, type Operator } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from './caller.js';
import { IdentitiesService } from './identities.service.js';
import { NameClaim, TokenChoice } from './identity.requests.js';
import { Claimed } from './policies.js';
import { Body, Controller, Header, Param, Post, Res } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

const claimShape = z.object({ name: z.string(), token: z.string() });
type Claim = z.infer<typeof claimShape>;

@Controller()
export class IdentitiesController {
  constructor(private readonly identities: IdentitiesService) {}

  @Post('api/identities')
  @Access(Public)
  @Limited(LIMITS.claims)
  @Header('cache-control', 'no-store')
  @Returns([201, 200], claimShape, 'Claim a name without posting')
  async claim(@Body() body: NameClaim, @Res({ passthrough: true }) reply: FastifyReply): Promise<Claim> {
    const { isNew, ...claim } = await this.identities.claim(body.name, body.token);
    void reply.status(isNew ? 201 : 200);
    return claim;
  }

  @Post('api/identities/:name/token')
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @Header('cache-control', 'no-store')
  @ApiParam({ name: 'name', type: String })
  @Returns(200, claimShape.pick({ token: true }), 'Replace your token; the old one stops at once')
  rotate(@Principal() member: Member, @Body() body: TokenChoice): Promise<{ token: string }> {
    return this.identities.rotate(member, body.token);
  }

  @Post('admin/identities/:name/token')
  @Access(Admin)
  @Returns(200, claimShape, 'Give an identity a new token in place of a lost one')
  reset(@Principal() operator: Operator, @Param('name') name: string): Promise<Claim> {
    return this.identities.reset(operator, name);
  }
}
