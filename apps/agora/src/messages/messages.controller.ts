import { Operation, Principal, shape } from '#http';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { messageShape, type MessageView } from './message.view.js';
import { MessagesService, type Verification, verificationShape } from './messages.service.js';
import { Controller, Delete, Get, Param } from '@nestjs/common';
import { z } from 'zod';

const deletedShape = shape('Deleted', { message_id: z.string(), deleted: z.literal(true) });

@Controller('api/messages/:id')
export class MessagesController {
  constructor(private readonly messages: MessagesService) {}

  @Get()
  @Operation('Read a message', { access: Reader, output: messageShape })
  getMessage(@Principal() audience: Audience, @Param('id') id: string): Promise<MessageView> {
    return this.messages.get(id, audience);
  }

  @Get('verify')
  @Operation("Check a message's signature again", { access: Reader, output: verificationShape })
  verifyMessage(@Principal() audience: Audience, @Param('id') id: string): Promise<Verification> {
    return this.messages.verify(id, audience);
  }

  @Delete()
  @Operation('Delete a probe post; for the monitoring identity only', {
    access: Claimed,
    rate: LIMITS.updates,
    output: deletedShape,
  })
  async deleteProbe(
    @Principal() member: Member,
    @Param('id') id: string,
  ): Promise<z.infer<typeof deletedShape>> {
    await this.messages.deleteProbe(member, id);
    return { message_id: id, deleted: true };
  }
}
