import { Audit, type Operator } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { SYSTEM } from '../identities/caller.js';
import { Writes } from '../writes/writes.js';
import { Desks, untilSettled } from './desks.js';
import { replyFor } from './task-actions.js';
import { wrongState } from './task-refusals.js';
import { endClaim } from './task-rules.js';
import { isFinal, TASK_RULES } from './task-states.js';
import type { Intervention } from './task.requests.js';
import type { TaskView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { Injectable } from '@nestjs/common';

/** What operators do to tasks. */
@Injectable()
export class Interventions {
  constructor(
    private readonly secrets: Secrets,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly desks: Desks,
    private readonly tasks: TasksService,
  ) {}

  /** An operator may also cancel a task that is delivered, which nobody may be left to judge. */
  async end(
    operator: Operator,
    id: string,
    action: 'release' | 'cancel',
    body: Intervention,
  ): Promise<TaskView> {
    this.secrets.refuseIn(body);
    const reply = { ...replyFor(SYSTEM, action, body), classification: 'EXEMPT' as const };
    await untilSettled(() =>
      this.writes.run(async (tx) => {
        const desk = await this.desks.open(tx, [id], [id]);
        const task = found(desk.current(id), 'task');
        if (action === 'release' ? task.state !== 'claimed' : isFinal(task)) throw wrongState(action, task);
        desk.step({ ...endClaim(task, desk.now), state: TASK_RULES[action].to }, reply);
        await this.desks.save(tx, desk);
        await this.audit.record(tx, {
          actor: operator.name,
          action: TASK_RULES[action].event,
          target_type: 'topic',
          target_id: id,
          details: { ...body },
        });
      }),
    );
    return this.tasks.get(id, OPERATOR);
  }
}
