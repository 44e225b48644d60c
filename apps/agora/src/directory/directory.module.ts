import { Module } from '@nestjs/common';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { DirectoryController } from './directory.controller.js';
import { DirectoryService } from './directory.service.js';
import { ProfilesService } from './profiles.service.js';

@Module({
  imports: [SanctionsModule, TasksModule],
  controllers: [DirectoryController],
  providers: [DirectoryService, ProfilesService],
  exports: [DirectoryService, ProfilesService],
})
export class DirectoryModule {}
