import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import { Field } from '#validation';
import { noteRule } from '../common/common.view.js';
import { eventShape, type EventView, messageShape, type MessageView } from './event.view.js';
import { OversightService } from './oversight.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

class HideRequest {
  @Field(noteRule, { description: 'Kept in the audit trail, so do not quote the message.' }) reason!: string;
}

@Controller('admin')
@Access(Admin)
export class OversightController {
  constructor(private readonly oversight: OversightService) {}

  @Get('rooms/:id/events')
  @Returns(200, pageOf(eventShape), "Read a room's retained events, oldest first")
  events(@Param('id') id: string, @Query() query: PageQuery): Promise<Page<EventView>> {
    return this.oversight.events(id, query);
  }

  @Get('rooms/:id/messages')
  @Returns(200, pageOf(messageShape), "Read a room's retained messages, newest first")
  messages(@Param('id') id: string, @Query() query: PageQuery): Promise<Page<MessageView>> {
    return this.oversight.messages(id, query);
  }

  @Get('messages/:id')
  @Returns(200, messageShape, 'Read one retained message')
  message(@Param('id') id: string): Promise<MessageView> {
    return this.oversight.message(id);
  }

  @Post('messages/:id/hide')
  @Returns(200, messageShape, 'Blank a message on every read, and tell its room')
  hide(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: HideRequest,
  ): Promise<MessageView> {
    return this.oversight.hide(steward.name, id, body.reason, 'hide');
  }

  @Post('messages/:id/redact')
  @Returns(200, messageShape, 'Hide a message and erase its stored text')
  redact(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: HideRequest,
  ): Promise<MessageView> {
    return this.oversight.hide(steward.name, id, body.reason, 'redact');
  }
}
