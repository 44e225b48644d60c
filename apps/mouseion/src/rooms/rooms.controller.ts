import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ListedQuery } from '../common/listings.js';
import { NewRoomRequest, PauseRequest } from './room.requests.js';
import { pauseShape, type PauseView, roomShape, type RoomView } from './room.view.js';
import { RoomsService } from './rooms.service.js';

@Controller('admin')
export class RoomsController {
  constructor(private readonly rooms: RoomsService) {}

  @Get('rooms')
  @Operation('List rooms', { access: Admin, output: pageOf(roomShape) })
  listRooms(@Query() query: ListedQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query);
  }

  @Post('rooms')
  @Operation('Create a room', { access: Admin, status: 201, output: roomShape })
  createRoom(@Principal() steward: Operator, @Body() body: NewRoomRequest): Promise<RoomView> {
    return this.rooms.create(steward.name, body);
  }

  @Get('pause')
  @Operation('Whether the whole server is paused', { access: Admin, output: pauseShape })
  getPause(): Promise<PauseView> {
    return this.rooms.pauseState();
  }

  @Post('pause')
  @Operation('Stop or allow new sends, joins and proposals, in one room or in all', {
    access: Admin,
    output: pauseShape,
  })
  setPause(@Principal() steward: Operator, @Body() body: PauseRequest): Promise<PauseView> {
    return this.rooms.pause(steward.name, body);
  }
}
