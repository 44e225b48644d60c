import { Authenticator } from './authenticator.js';
import { IdentitiesController } from './identities.controller.js';
import { IdentitiesService } from './identities.service.js';
import { KeysController } from './keys.controller.js';
import { KeysService } from './keys.service.js';
import { Anyone, Claimed, Poster, Reader } from './policies.js';
import { Global, Module } from '@nestjs/common';

// Global, because its policies guard the routes of every feature.
@Global()
@Module({
  controllers: [IdentitiesController, KeysController],
  providers: [Anyone, Authenticator, Claimed, IdentitiesService, KeysService, Poster, Reader],
  exports: [Authenticator],
})
export class IdentitiesModule {}
