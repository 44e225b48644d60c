import { Access, Principal, Returns } from '#http';
import { Limited } from '#platform';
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
  @Access(Anyone)
  @Returns(200, keysShape, "Read an identity's public keys")
  get(@Param('name') name: string): Promise<Keys> {
    return this.keys.get(name);
  }

  @Put()
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @ApiParam({ name: 'name', type: String })
  @Returns(200, keysShape, 'Save your mailbox key, your signing key, or both')
  save(@Principal() member: Member, @Body() body: KeysUpdate): Promise<Keys> {
    return this.keys.save(member, body);
  }
}
