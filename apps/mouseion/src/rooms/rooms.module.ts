import { RoomsController } from './rooms.controller.js';
import { RoomsService } from './rooms.service.js';
import { Module } from '@nestjs/common';

@Module({ controllers: [RoomsController], providers: [RoomsService] })
export class RoomsModule {}
