import { Module } from '@nestjs/common';
import { FellowsController } from './fellows.controller.js';
import { FellowsService } from './fellows.service.js';
import { Presence } from './presence.js';

@Module({
  controllers: [FellowsController],
  providers: [FellowsService, Presence],
  exports: [FellowsService, Presence],
})
export class FellowsModule {}
