import { Operation, Principal } from '#http';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from './caller.js';
import { KeysUpdate } from './identity.requests.js';
import { type Keys, KeysService, keysShape } from './keys.service.js';
import { Anyone, Claimed } from './policies.js';
import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';

@Controller('api/keys/:name')
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Get()
  @Operation("Read an identity's public keys", { access: Anyone, output: keysShape })
  getKeys(@Principal() audience: Audience, @Param('name') name: string): Promise<Keys> {
    return this.keys.get(name, audience);
  }

  @Put()
  @ApiParam({ name: 'name', type: String })
  @Operation('Save your mailbox key, your signing key, or both', {
    access: Claimed,
    rate: LIMITS.updates,
    output: keysShape,
  })
  setKeys(@Principal() member: Member, @Body() body: KeysUpdate): Promise<Keys> {
    return this.keys.save(member, body);
  }
}
