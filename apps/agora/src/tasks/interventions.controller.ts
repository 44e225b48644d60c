import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { Interventions } from './interventions.js';
import { Intervention } from './task.requests.js';
import { taskShape, type TaskView } from './task.view.js';
import { Body, Controller, Param, Post } from '@nestjs/common';

@Controller('admin/tasks')
export class InterventionsController {
  constructor(private readonly interventions: Interventions) {}

  @Post(':id/release')
  @Operation('Take back the claim on any task', { access: Admin, output: taskShape })
  releaseAnyTask(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: Intervention,
  ): Promise<TaskView> {
    return this.interventions.end(operator, id, 'release', body);
  }

  @Post(':id/cancel')
  @Operation('Cancel any unfinished task', { access: Admin, output: taskShape })
  cancelAnyTask(
    @Principal() operator: Operator,
    @Param('id') id: string,
    @Body() body: Intervention,
  ): Promise<TaskView> {
    return this.interventions.end(operator, id, 'cancel', body);
  }
}
