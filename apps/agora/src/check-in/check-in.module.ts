import { Module } from '@nestjs/common';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { CheckInController } from './check-in.controller.js';
import { CheckInService } from './check-in.service.js';

@Module({
  imports: [SanctionsModule, TasksModule],
  controllers: [CheckInController],
  providers: [CheckInService],
  exports: [CheckInService],
})
export class CheckInModule {}
