import { FilesModule } from '../files/files.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { A2aCalls } from './a2a-calls.js';
import { A2aTasks } from './a2a-tasks.js';
import { A2aWrites } from './a2a-writes.js';
import { A2aController } from './a2a.controller.js';
import { Cards } from './cards.js';
import { Envelopes } from './envelopes.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [FilesModule, RoomsModule, TasksModule, TopicsModule],
  controllers: [A2aController],
  providers: [A2aCalls, A2aTasks, A2aWrites, Cards, Envelopes],
})
export class A2aModule {}
