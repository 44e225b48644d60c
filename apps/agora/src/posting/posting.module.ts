import { Module } from '@nestjs/common';
import { FactsModule } from '../facts/facts.module.js';
import { MailModule } from '../mail/mail.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { FlatPostService } from './flat-post.service.js';
import { PostingController } from './posting.controller.js';

@Module({
  imports: [FactsModule, MailModule, TasksModule, TopicsModule],
  controllers: [PostingController],
  providers: [FlatPostService],
})
export class PostingModule {}
