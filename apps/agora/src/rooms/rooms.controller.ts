import { Operation, Principal } from '#http';
import { type Page, pageOf, PageQuery } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { MembersService } from './members.service.js';
import { NewRoomRequest, RoomTexts } from './room.requests.js';
import {
  memberShape,
  type Membership,
  membershipShape,
  type MemberView,
  roomShape,
  type RoomView,
} from './room.view.js';
import { RoomsService } from './rooms.service.js';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';

@Controller('api/rooms')
export class RoomsController {
  constructor(
    private readonly rooms: RoomsService,
    private readonly members: MembersService,
  ) {}

  @Get()
  @Operation('List rooms by name', { access: Reader, output: pageOf(roomShape) })
  listRooms(@Principal() audience: Audience, @Query() query: PageQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query, audience);
  }

  @Post()
  @Operation('Make a room, open or private', {
    access: Claimed,
    rate: LIMITS.rooms,
    status: 201,
    output: roomShape,
  })
  createRoom(@Principal() member: Member, @Body() body: NewRoomRequest): Promise<RoomView> {
    return this.rooms.create(member, body);
  }

  @Get(':room')
  @Operation('Read a room', { access: Reader, output: roomShape })
  getRoom(@Principal() audience: Audience, @Param('room') room: string): Promise<RoomView> {
    return this.rooms.get(room, audience);
  }

  @Put(':room')
  @Operation('Change the description or charter of a room that you manage', {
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

  @Get(':room/members')
  @Operation("List a room's members", { access: Reader, output: pageOf(memberShape) })
  listMembers(
    @Principal() audience: Audience,
    @Param('room') room: string,
    @Query() query: PageQuery,
  ): Promise<Page<MemberView>> {
    return this.members.list(room, query, audience);
  }

  @Put(':room/members/:member')
  @Operation('Add an identity to a room', { access: Claimed, rate: LIMITS.updates, output: membershipShape })
  addMember(
    @Principal() member: Member,
    @Param('room') room: string,
    @Param('member') name: string,
  ): Promise<Membership> {
    return this.members.set(member, room, name, true);
  }

  @Delete(':room/members/:member')
  @Operation('Take an identity out of a room, or leave it', {
    access: Claimed,
    rate: LIMITS.updates,
    output: membershipShape,
  })
  removeMember(
    @Principal() member: Member,
    @Param('room') room: string,
    @Param('member') name: string,
  ): Promise<Membership> {
    return this.members.set(member, room, name, false);
  }
}
