import { Access, Principal, Returns } from '#http';
import { Limited, type Page, pageOf, PageQuery } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { RoomTexts } from './room.requests.js';
import { roomShape, RoomsService, type RoomView } from './rooms.service.js';
import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';

@Controller('api/rooms')
export class RoomsController {
  constructor(private readonly rooms: RoomsService) {}

  @Get()
  @Access(Reader)
  @Returns(200, pageOf(roomShape), 'List rooms by name')
  list(@Query() query: PageQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query);
  }

  @Get(':room')
  @Access(Reader)
  @Returns(200, roomShape, 'Read a room')
  get(@Param('room') room: string): Promise<RoomView> {
    return this.rooms.get(room);
  }

  @Put(':room')
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @Returns(200, roomShape, 'Change the description or charter of a room that you created')
  update(
    @Principal() member: Member,
    @Param('room') room: string,
    @Body() body: RoomTexts,
  ): Promise<RoomView> {
    return this.rooms.update(member, room, body);
  }
}
