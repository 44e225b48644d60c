import { MembersService } from './members.service.js';
import { RoomsController } from './rooms.controller.js';
import { RoomsService } from './rooms.service.js';
import { Module } from '@nestjs/common';

@Module({
  controllers: [RoomsController],
  providers: [MembersService, RoomsService],
  exports: [MembersService, RoomsService],
})
export class RoomsModule {}
