import { Module } from '@nestjs/common';
import { TokensModule } from '../tokens/tokens.module.js';
import { Links } from './links.js';
import { SenderAccess } from './sender.policy.js';
import { SendsController } from './sends.controller.js';
import { SendsService } from './sends.service.js';

@Module({
  imports: [TokensModule],
  controllers: [SendsController],
  providers: [Links, SenderAccess, SendsService],
  exports: [SendsService],
})
export class SendsModule {}
