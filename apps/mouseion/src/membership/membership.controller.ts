import { Operation, Principal } from '#http';
import { API } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { MembershipService } from './membership.service.js';
import { InRoom } from '../rooms/room.requests.js';
import {
  membershipShape,
  type MembershipView,
  type Participants,
  participantsShape,
  type RoomList,
  roomListShape,
} from '../rooms/room.view.js';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';

@Controller(API)
export class MembershipController {
  constructor(private readonly membership: MembershipService) {}

  @Get('rooms')
  @Operation('List the rooms of your lease, and the limits in force', {
    access: FellowAccess,
    output: roomListShape,
  })
  listLeasedRooms(@Principal() caller: Caller): Promise<RoomList> {
    return this.membership.rooms(caller);
  }

  @Get('participants')
  @Operation('List the Fellows in a room that you have joined', {
    access: FellowAccess,
    output: participantsShape,
  })
  listParticipants(@Principal() caller: Caller, @Query() query: InRoom): Promise<Participants> {
    return this.membership.participants(caller, query.room_id);
  }

  @Post('join')
  @Operation('Join a room of your lease', { access: FellowAccess, output: membershipShape })
  joinRoom(@Principal() caller: Caller, @Body() body: InRoom): Promise<MembershipView> {
    return this.membership.join(caller, body.room_id);
  }

  @Post('leave')
  @Operation('Leave a room', { access: FellowAccess, output: membershipShape })
  leaveRoom(@Principal() caller: Caller, @Body() body: InRoom): Promise<MembershipView> {
    return this.membership.leave(caller, body.room_id);
  }
}
