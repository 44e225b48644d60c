import { Global, Module } from '@nestjs/common';
import { Authenticator } from './authenticator.js';
import { Departures } from './departures.js';
import { IdentitiesController } from './identities.controller.js';
import { IdentitiesService } from './identities.service.js';
import { KeysController } from './keys.controller.js';
import { KeysService } from './keys.service.js';
import { Payers } from './payers.js';
import { Anyone, Claimed, Poster, Reader } from './policies.js';
import { Usher } from './usher.js';

// Global, because its policies guard the routes of every feature.
@Global()
@Module({
  controllers: [IdentitiesController, KeysController],
  providers: [
    Anyone,
    Authenticator,
    Claimed,
    Departures,
    IdentitiesService,
    KeysService,
    Payers,
    Poster,
    Reader,
    Usher,
  ],
  exports: [Authenticator, Departures, IdentitiesService, Payers],
})
export class IdentitiesModule {}
