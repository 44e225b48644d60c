import { Module } from '@nestjs/common';
import { MessagesModule } from '../messages/messages.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { TaskActions } from './task-actions.js';
import { TaskHistory } from './task-history.js';
import { TasksController } from './tasks.controller.js';
import { TasksService } from './tasks.service.js';

const SERVICES = [TaskActions, TaskHistory, TasksService];

@Module({
  imports: [MessagesModule, SanctionsModule, TopicsModule],
  controllers: [TasksController],
  providers: SERVICES,
  exports: SERVICES,
})
export class TasksModule {}
