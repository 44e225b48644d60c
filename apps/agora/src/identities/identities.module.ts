import { Global, Module } from '@nestjs/common';
import { Authenticator } from './authenticator.js';
import { IdentitiesController } from './identities.controller.js';
import { IdentitiesService } from './identities.service.js';
import { KeysController } from './keys.controller.js';
import { KeysService } from './keys.service.js';
import { Anyone, Claimed, Poster, Reader } from './policies.js';
import { Writes } from './writes.js';

// Global, because every feature that writes does so through Writes.
@Global()
@Module({
  controllers: [IdentitiesController, KeysController],
  providers: [Anyone, Authenticator, Claimed, IdentitiesService, KeysService, Poster, Reader, Writes],
  exports: [Authenticator, Writes],
})
export class IdentitiesModule {}
