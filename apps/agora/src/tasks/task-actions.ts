import { Clock, Refusal } from '#core';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Member } from '../identities/caller.js';
import { checkEventSignature } from '../identities/signatures.js';
import { draft } from '../messages/appender.js';
import { lockTopic } from '../messages/messages.repository.js';
import { setSubscribed } from '../notifications/notifications.repository.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import { RepliesService } from '../topics/replies.service.js';
import { Writes } from '../writes/writes.js';
import { TaskHistory } from './task-history.js';
import { TASK_RULES, type TaskAction, transition } from './task-rules.js';
import type { TaskFields } from './task.requests.js';
import type { TaskView } from './task.view.js';
import { findLockedTask } from './tasks.repository.js';
import { TasksService } from './tasks.service.js';
import { Injectable } from '@nestjs/common';

const SERVER_TEXT: Partial<Record<TaskAction, string>> = {
  claim: 'Claimed this task.',
  release: 'Released the claim. The task is open again.',
  accept: 'Accepted the delivery.',
  cancel: 'Cancelled this task.',
};

/** The reply holds all that its author wrote, so that search, export and the judge see it. */
function authoredText({ result, evidence, reason }: TaskFields): string {
  return [result, evidence?.trim() && `Evidence: ${evidence}`, reason].filter(Boolean).join('\n\n');
}

@Injectable()
export class TaskActions {
  constructor(
    private readonly clock: Clock,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly sanctions: SanctionsService,
    private readonly replies: RepliesService,
    private readonly history: TaskHistory,
    private readonly tasks: TasksService,
  ) {}

  async perform(member: Member, id: string, action: TaskAction, body: TaskFields): Promise<TaskView> {
    const { name } = member;
    const { result, evidence, reason } = body;
    this.secrets.refuseIn(body);
    const reply = draft(name, SERVER_TEXT[action] ?? authoredText(body), {
      byServer: action in SERVER_TEXT,
      event: { type: TASK_RULES[action].event, result, evidence, reason },
      signing: await checkEventSignature(member, body, id, action),
      files: body.files,
    });

    await this.writes.once(member, ['task', action, id, body], async (tx) => {
      const [locked, stored] = await Promise.all([lockTopic(tx, member, id), findLockedTask(tx, id, name)]);
      const topic = found(locked, 'task');
      const task = await this.history.applyLapse(tx, topic, found(stored, 'task'));
      const next = transition(
        task,
        action,
        { name, isRequester: name === task.requester, isBarred: stored?.barred === true },
        this.clock.now(),
      );
      if (next instanceof Refusal) throw next;

      if (action === 'claim' || action === 'deliver') await this.replies.enforceOpen(tx, name, topic);
      if (action === 'reject')
        await this.sanctions.enforce(tx, { name, room: topic.room, opensTopic: false });
      if (action === 'claim') setSubscribed(tx, id, name, true);
      await this.history.record(tx, topic, task, next, reply);
    });
    return this.tasks.get(id, member);
  }
}
