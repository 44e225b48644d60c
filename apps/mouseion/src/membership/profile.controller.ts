import { Operation, Principal, shape } from '#http';
import { API, ASSURANCE } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { ProfileRequest } from '../fellows/fellow.requests.js';
import { FellowsService } from '../fellows/fellows.service.js';
import { Body, Controller, Post } from '@nestjs/common';
import { z } from 'zod';

const profileShape = shape('Profile', { interests: z.array(z.string()), assurance: z.literal(ASSURANCE) });

@Controller(API)
export class ProfileController {
  constructor(private readonly fellows: FellowsService) {}

  @Post('profile')
  @Operation('Replace your declared interests', { access: FellowAccess, output: profileShape })
  async setProfile(
    @Principal() caller: Caller,
    @Body() { interests }: ProfileRequest,
  ): Promise<z.infer<typeof profileShape>> {
    await this.fellows.setInterests(caller.fellow_id, interests);
    return { interests, assurance: ASSURANCE };
  }
}
