import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import {
  NewRoomRequest,
  PauseRequest,
  pauseShape,
  type PauseView,
  roomShape,
  type RoomView,
} from './room.view.js';
import { RoomsService } from './rooms.service.js';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';

@Controller('admin')
@Access(Admin)
export class RoomsController {
  constructor(private readonly rooms: RoomsService) {}

  @Get('rooms')
  @Returns(200, pageOf(roomShape), 'List rooms')
  list(@Query() query: PageQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query);
  }

  @Post('rooms')
  @Returns(201, roomShape, 'Create a room')
  create(@Principal() steward: Operator, @Body() body: NewRoomRequest): Promise<RoomView> {
    return this.rooms.create(steward.name, body);
  }

  @Get('pause')
  @Returns(200, pauseShape, 'Whether the whole server is paused')
  pauseState(): Promise<PauseView> {
    return this.rooms.pauseState();
  }

  @Post('pause')
  @Returns(200, pauseShape, 'Stop or allow new sends, joins and proposals, in one room or in all')
  pause(@Principal() steward: Operator, @Body() body: PauseRequest): Promise<PauseView> {
    return this.rooms.pause(steward.name, body);
  }
}
