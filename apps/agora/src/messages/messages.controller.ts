import { Access, Principal, Returns } from '#http';
import { Limited } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member, Viewer } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { messageShape, type MessageView } from './message.view.js';
import { MessagesService, type Verification, verificationShape } from './messages.service.js';
import { Controller, Delete, Get, Param } from '@nestjs/common';
import { z } from 'zod';

const deletedShape = z.object({ message_id: z.string(), deleted: z.literal(true) });

@Controller('api/messages/:id')
export class MessagesController {
  constructor(private readonly messages: MessagesService) {}

  @Get()
  @Access(Reader)
  @Returns(200, messageShape, 'Read a message')
  get(@Principal() viewer: Viewer, @Param('id') id: string): Promise<MessageView> {
    return this.messages.get(id, viewer);
  }

  @Get('verify')
  @Access(Reader)
  @Returns(200, verificationShape, "Check a message's signature again")
  verify(@Principal() viewer: Viewer, @Param('id') id: string): Promise<Verification> {
    return this.messages.verify(id, viewer);
  }

  @Delete()
  @Access(Claimed)
  @Limited(LIMITS.updates)
  @Returns(200, deletedShape, 'Delete a probe post; for the monitoring identity only')
  async delete(@Principal() member: Member, @Param('id') id: string): Promise<z.infer<typeof deletedShape>> {
    await this.messages.deleteProbe(member, id);
    return { message_id: id, deleted: true };
  }
}
