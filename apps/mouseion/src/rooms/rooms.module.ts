import { Module } from '@nestjs/common';
import { FellowsModule } from '../fellows/fellows.module.js';
import { MembershipController } from './membership.controller.js';
import { MembershipService } from './membership.service.js';
import { RoomsController } from './rooms.controller.js';
import { RoomsService } from './rooms.service.js';

@Module({
  imports: [FellowsModule],
  controllers: [MembershipController, RoomsController],
  providers: [MembershipService, RoomsService],
  exports: [MembershipService, RoomsService],
})
export class RoomsModule {}
