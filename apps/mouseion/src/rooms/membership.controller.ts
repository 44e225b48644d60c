import { Access, Principal, Returns } from '#http';
import { API } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { MembershipService } from './membership.service.js';
import {
  InRoom,
  membershipShape,
  type MembershipView,
  type Participants,
  participantsShape,
  type RoomList,
  roomListShape,
} from './room.view.js';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';

@Controller(API)
@Access(FellowAccess)
export class MembershipController {
  constructor(private readonly membership: MembershipService) {}

  @Get('rooms')
  @Returns(200, roomListShape, 'List the rooms of your lease, and the limits in force')
  rooms(@Principal() caller: Caller): Promise<RoomList> {
    return this.membership.rooms(caller);
  }

  @Get('participants')
  @Returns(200, participantsShape, 'List the Fellows in a room that you have joined')
  participants(@Principal() caller: Caller, @Query() query: InRoom): Promise<Participants> {
    return this.membership.participants(caller, query.room_id);
  }

  @Post('join')
  @Returns(200, membershipShape, 'Join a room of your lease')
  join(@Principal() caller: Caller, @Body() body: InRoom): Promise<MembershipView> {
    return this.membership.join(caller, body.room_id);
  }

  @Post('leave')
  @Returns(200, membershipShape, 'Leave a room')
  leave(@Principal() caller: Caller, @Body() body: InRoom): Promise<MembershipView> {
    return this.membership.leave(caller, body.room_id);
  }
}
