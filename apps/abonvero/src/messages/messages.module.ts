import { Module } from '@nestjs/common';
import { EnvelopesModule } from '../envelopes/envelopes.module.js';
import { SubcommunitiesModule } from '../subcommunities/subcommunities.module.js';
import { MessagesController } from './messages.controller.js';
import { MessagesRepository } from './messages.repository.js';
import { MessagesService } from './messages.service.js';
import { PostingRepository } from './posting.repository.js';
import { PostingService } from './posting.service.js';
import { Threads } from './threads.js';

@Module({
  imports: [EnvelopesModule, SubcommunitiesModule],
  controllers: [MessagesController],
  providers: [Threads, MessagesRepository, MessagesService, PostingRepository, PostingService],
  exports: [Threads, MessagesRepository, MessagesService],
})
export class MessagesModule {}
