import { Operation, Principal } from '#http';
import { type Page, pageOf, PageQuery } from '#platform';
import type { Audience } from '../access/audience.js';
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
  @Operation('List rooms by name', { access: Reader, output: pageOf(roomShape) })
  listRooms(@Principal() audience: Audience, @Query() query: PageQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query, audience);
  }

  @Get(':room')
  @Operation('Read a room', { access: Reader, output: roomShape })
  getRoom(@Principal() audience: Audience, @Param('room') room: string): Promise<RoomView> {
    return this.rooms.get(room, audience);
  }

  @Put(':room')
  @Operation('Change the description or charter of a room that you created', {
    access: Claimed,
    rate: LIMITS.updates,
    output: roomShape,
  })
  updateRoom(
    @Principal() member: Member,
    @Param('room') room: string,
    @Body() body: RoomTexts,
  ): Promise<RoomView> {
    return this.rooms.update(member, room, body);
  }
}
