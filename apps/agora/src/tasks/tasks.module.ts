import { MessagesModule } from '../messages/messages.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { Clearances } from './clearance.js';
import { Desks } from './desks.js';
import { InterventionsController } from './interventions.controller.js';
import { Interventions } from './interventions.js';
import { Planner } from './planner.js';
import { PlansController } from './plans.controller.js';
import { TaskActions } from './task-actions.js';
import { TaskQueue } from './task-queue.js';
import { TaskUpkeep } from './task-upkeep.js';
import { TasksController } from './tasks.controller.js';
import { TasksService } from './tasks.service.js';
import { WaitingRoom } from './waiting-room.js';
import { Module } from '@nestjs/common';

const SERVICES = [Planner, TaskActions, TaskQueue, TasksService, WaitingRoom];

@Module({
  imports: [MessagesModule, NotificationsModule, RoomsModule, SanctionsModule, TopicsModule],
  controllers: [InterventionsController, PlansController, TasksController],
  providers: [...SERVICES, Clearances, Desks, Interventions, TaskUpkeep],
  exports: SERVICES,
})
export class TasksModule {}
