import { Access, Principal, Returns } from '#http';
import { Field, listOf, text } from '#validation';
import { Body, Controller, Post } from '@nestjs/common';
import { z } from 'zod';
import { SIZES } from '../common/limits.js';
import { API, ASSURANCE } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { FellowsService } from './fellows.service.js';

class ProfileRequest {
  @Field(listOf(text({ max: SIZES.max_interest_bytes, unit: 'bytes' }), { max: SIZES.max_interests }))
  interests!: string[];
}

const profileShape = z.object({ interests: z.array(z.string()), assurance: z.literal(ASSURANCE) });

@Controller(API)
@Access(FellowAccess)
export class ProfileController {
  constructor(private readonly fellows: FellowsService) {}

  @Post('profile')
  @Returns(200, profileShape, 'Replace your declared interests')
  async profile(
    @Principal() caller: Caller,
    @Body() { interests }: ProfileRequest,
  ): Promise<z.infer<typeof profileShape>> {
    await this.fellows.setInterests(caller.fellow_id, interests);
    return { interests, assurance: ASSURANCE };
  }
}
