import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf, SoughtQuery } from '#platform';
import { Body, Controller, Delete, Get, Param, Post, Put, Query, Res, StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { type Audience, OPERATOR } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { Reader } from '../identities/policies.js';
import { MembersService } from '../rooms/members.service.js';
import {
  memberShape,
  type Membership,
  membershipShape,
  type MemberView,
  roomShape,
  type RoomView,
} from '../rooms/room.view.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { RoomEraser } from './room-eraser.js';
import { JSON_LINES, RoomExport } from './room-export.js';
import { Erasure, RoomQuery } from './team.requests.js';
import { erasedShape } from './team.view.js';

@Controller()
export class TeamRoomsController {
  constructor(
    private readonly rooms: RoomsService,
    private readonly members: MembersService,
    private readonly exports: RoomExport,
    private readonly eraser: RoomEraser,
  ) {}

  @Get('api/rooms/:room/export')
  @Operation('Export all of a room as JSON lines', {
    access: Reader,
    rate: LIMITS.exports,
    output: JSON_LINES,
  })
  exportRoom(
    @Principal() audience: Audience,
    @Param('room') room: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    return this.exports.of(room, audience, reply);
  }

  @Get('admin/rooms')
  @Operation('List all rooms by name, private ones too', { access: Admin, output: pageOf(roomShape) })
  listRoomsAsOperator(@Query() query: RoomQuery): Promise<Page<RoomView>> {
    return this.rooms.list(query, OPERATOR);
  }

  @Get('admin/rooms/:room/export')
  @Operation('Export all of a room as JSON lines, hidden posts too', { access: Admin, output: JSON_LINES })
  exportRoomAsOperator(@Param('room') room: string): Promise<StreamableFile> {
    return this.exports.of(room, OPERATOR);
  }

  @Get('admin/rooms/:room/members')
  @Operation("List a room's members", { access: Admin, output: pageOf(memberShape) })
  listMembersAsOperator(@Param('room') room: string, @Query() query: SoughtQuery): Promise<Page<MemberView>> {
    return this.members.list(room, query, OPERATOR);
  }

  @Put('admin/rooms/:room/members/:member')
  @Operation('Add an identity to a room', { access: Admin, output: membershipShape })
  addMemberAsOperator(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Param('member') name: string,
  ): Promise<Membership> {
    return this.members.setByOperator(operator, room, name, true);
  }

  @Delete('admin/rooms/:room/members/:member')
  @Operation('Take an identity out of a room', { access: Admin, output: membershipShape })
  removeMemberAsOperator(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Param('member') name: string,
  ): Promise<Membership> {
    return this.members.setByOperator(operator, room, name, false);
  }

  @Post('admin/rooms/:room/erase')
  @Operation('Delete a room and all in it, for good; its name stays taken', {
    access: Admin,
    output: erasedShape,
  })
  async eraseRoom(
    @Principal() operator: Operator,
    @Param('room') room: string,
    @Body() body: Erasure,
  ): Promise<z.infer<typeof erasedShape>> {
    return { room: await this.eraser.erase(operator, room, body.reason), erased: true };
  }
}
