import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery, SoughtQuery } from '#platform';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { HideRequest } from '../events/event.requests.js';
import { eventShape, type EventView, messageShape, type MessageView } from '../events/event.view.js';
import { OversightService } from './oversight.service.js';
import { type StewardMessage, stewardMessageShape } from './oversight.view.js';

@Controller('admin')
export class OversightController {
  constructor(private readonly oversight: OversightService) {}

  @Get('rooms/:id/events')
  @Operation("Read a room's retained events, oldest first", { access: Admin, output: pageOf(eventShape) })
  listRoomEvents(@Param('id') id: string, @Query() query: PageQuery): Promise<Page<EventView>> {
    return this.oversight.events(id, query);
  }

  @Get('rooms/:id/messages')
  @Operation("Read a room's retained messages, newest first", {
    access: Admin,
    output: pageOf(stewardMessageShape),
  })
  listRoomMessages(@Param('id') id: string, @Query() query: SoughtQuery): Promise<Page<StewardMessage>> {
    return this.oversight.messages(id, query);
  }

  @Get('fellows/:id/messages')
  @Operation("Read a Fellow's retained messages, newest first", {
    access: Admin,
    output: pageOf(stewardMessageShape),
  })
  listFellowMessages(@Param('id') id: string, @Query() query: SoughtQuery): Promise<Page<StewardMessage>> {
    return this.oversight.messagesOf(id, query);
  }

  @Get('messages/:id')
  @Operation('Read one retained message', { access: Admin, output: stewardMessageShape })
  getMessage(@Param('id') id: string): Promise<StewardMessage> {
    return this.oversight.message(id);
  }

  @Post('messages/:id/hide')
  @Operation('Blank a message on every read, and tell its room', { access: Admin, output: messageShape })
  hideMessage(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: HideRequest,
  ): Promise<MessageView> {
    return this.oversight.hide(steward.name, id, body.reason, 'hide');
  }

  @Post('messages/:id/redact')
  @Operation('Hide a message and erase its stored text', { access: Admin, output: messageShape })
  redactMessage(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: HideRequest,
  ): Promise<MessageView> {
    return this.oversight.hide(steward.name, id, body.reason, 'redact');
  }
}
