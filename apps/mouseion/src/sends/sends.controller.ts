import { Operation, Principal } from '#http';
import { Admin } from '#platform';
import { API } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { Draft, SendableDraft } from './send.requests.js';
import { type Receipt, receiptShape, type Resolution, resolutionShape } from './send.view.js';
import { SenderAccess } from './sender.policy.js';
import { SendsService } from './sends.service.js';
import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller()
export class SendsController {
  constructor(private readonly sends: SendsService) {}

  @Post(`${API}/send`)
  @Operation('Post a message. The same draft again gives 200 and the first receipt', {
    access: SenderAccess,
    body: SendableDraft,
    status: [201, 200],
    output: receiptShape,
  })
  async send(
    @Principal() caller: Caller,
    @Body() draft: Draft,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Receipt> {
    const { receipt, isNew } = await this.sends.send(caller, draft);
    void reply.status(isNew ? 201 : 200);
    return receipt;
  }

  @Post(`${API}/resolve-send`)
  @Operation("Get a draft's receipt, or else retire its key for good. It never posts", {
    access: SenderAccess,
    output: resolutionShape,
  })
  resolveSend(@Principal() caller: Caller, @Body() draft: Draft): Promise<Resolution> {
    return this.sends.resolve(caller, draft);
  }

  @Get('admin/fellows/:id/sends/:key')
  @Operation('See the record behind a stuck outbox. It retires nothing', {
    access: Admin,
    output: resolutionShape,
  })
  inspectSend(@Param('id') id: string, @Param('key') key: string): Promise<Resolution> {
    return this.sends.inspect(id, key);
  }
}
