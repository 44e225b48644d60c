import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { Grounds, Purge } from '../moderation.requests.js';
import {
  type Purged,
  purgedShape,
  type PurgePreview,
  purgePreviewShape,
  type RoomSight,
  roomSightShape,
  type Unpurged,
  unpurgedShape,
} from './flood.view.js';
import { HiddenRooms } from './hidden-rooms.js';
import { Purges } from './purges.js';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';

@Controller('admin')
export class FloodsController {
  constructor(
    private readonly purges: Purges,
    private readonly rooms: HiddenRooms,
  ) {}

  @Get('identities/:name/purge')
  @Operation('Count what a purge would take', { access: Admin, output: purgePreviewShape })
  previewPurge(@Param('name') name: string): Promise<PurgePreview> {
    return this.purges.preview(name);
  }

  @Post('identities/:name/purge')
  @Operation("Hide an identity's posts, profile and emptied rooms, and release its claims", {
    access: Admin,
    output: purgedShape,
  })
  purgeIdentity(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: Purge,
  ): Promise<Purged> {
    return this.purges.purge(operator, name, body);
  }

  @Post('identities/:name/unpurge')
  @Operation('Undo a purge', { access: Admin, output: unpurgedShape })
  undoPurge(
    @Principal() operator: Operator,
    @Param('name') name: string,
    @Body() body: Grounds,
  ): Promise<Unpurged> {
    return this.purges.undo(operator, name, body.reason);
  }

  @Post('rooms/:room/hide')
  @Operation('Hide a room and all in it', { access: Admin, output: roomSightShape })
  async hideRoom(
    @Principal() operator: Operator,
    @Param('room') sent: string,
    @Body() body: Grounds,
  ): Promise<RoomSight> {
    const room = sent.toLowerCase();
    return { room, hidden: await this.rooms.hide(operator, room, 'operator', body.reason) };
  }

  @Post('rooms/:room/show')
  @Operation('Show a hidden room again', { access: Admin, output: roomSightShape })
  async showRoom(
    @Principal() operator: Operator,
    @Param('room') sent: string,
    @Body() body: Grounds,
  ): Promise<RoomSight> {
    const room = sent.toLowerCase();
    await this.rooms.show(operator, room, body.reason);
    return { room, hidden: false };
  }
}
