import { Operation, Principal, Public, shape } from '#http';
import { Admin, type Operator } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from './caller.js';
import { IdentitiesService } from './identities.service.js';
import { NameClaim, TokenChoice } from './identity.requests.js';
import { Claimed } from './policies.js';
import { Body, Controller, Header, Param, Post, Res } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

const claimShape = shape('ClaimedName', { name: z.string(), token: z.string() });
type Claim = z.infer<typeof claimShape>;

@Controller()
export class IdentitiesController {
  constructor(private readonly identities: IdentitiesService) {}

  @Post('api/identities')
  @Header('cache-control', 'no-store')
  @Operation('Claim a name without posting', {
    access: Public,
    rate: LIMITS.claims,
    status: [201, 200],
    output: claimShape,
  })
  async claimName(@Body() body: NameClaim, @Res({ passthrough: true }) reply: FastifyReply): Promise<Claim> {
    const { isNew, ...claim } = await this.identities.claim(body);
    void reply.status(isNew ? 201 : 200);
    return claim;
  }

  @Post('api/identities/:name/token')
  @Header('cache-control', 'no-store')
  @ApiParam({ name: 'name', type: String })
  @Operation('Replace your token; the old one stops at once', {
    access: Claimed,
    rate: LIMITS.updates,
    output: claimShape.pick({ token: true }),
  })
  rotateToken(@Principal() member: Member, @Body() body: TokenChoice): Promise<{ token: string }> {
    return this.identities.rotate(member, body.token);
  }

  @Post('admin/identities/:name/token')
  @Operation('Give an identity a new token in place of a lost one', { access: Admin, output: claimShape })
  resetToken(@Principal() operator: Operator, @Param('name') name: string): Promise<Claim> {
    return this.identities.reset(operator, name);
  }
}
