import { FellowsModule } from '../fellows/fellows.module.js';
import { MembershipController } from './membership.controller.js';
import { MembershipService } from './membership.service.js';
import { ProfileController } from './profile.controller.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [FellowsModule],
  controllers: [MembershipController, ProfileController],
  providers: [MembershipService],
})
export class MembershipModule {}
