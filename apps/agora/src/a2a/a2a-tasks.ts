import { Clock } from '#core';
import { Database } from '#database';
import { Site } from '#http';
import { Cursors } from '#platform';
import { found } from '../common/refusals.js';
import { MB } from '../files/file.entity.js';
import { FilesService } from '../files/files.service.js';
import type { Member } from '../identities/caller.js';
import { TasksService } from '../tasks/tasks.service.js';
import { countRequested, findRequested, findSaid, type Place } from './a2a.repository.js';
import type { ListParams } from './a2a.requests.js';
import { type Artifact, type Found, linkTo, messageOf, statusOf, type Task } from './a2a.view.js';
import { Injectable } from '@nestjs/common';
import { buffer } from 'node:stream/consumers';

/** A task's files come as bytes up to this in all, and past it as URLs. */
const INLINE = MB;
const USUAL_HISTORY = 20;
/** A list ends early, with a token, once it is past this. */
const PAGE_BYTES = MB;
const SCOPE = 'a2a tasks';

/** Reads a caller's own tasks, as A2A has them. */
@Injectable()
export class A2aTasks {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly site: Site,
    private readonly cursors: Cursors,
    private readonly tasks: TasksService,
    private readonly files: FilesService,
  ) {}

  async find(member: Member, place: Place, id: string): Promise<Found> {
    // The task comes first, so that its time is no older than its state.
    const task = await this.tasks.get(id, member);
    const [row] = await findRequested(this.db, member, place, { id, now: this.clock.now(), limit: 1 });
    return { ...task, ...found(row, 'task') };
  }

  async show(member: Member, task: Found, historyLength = USUAL_HISTORY): Promise<Task> {
    return { ...(await this.brief(member, task, historyLength)), artifacts: await this.artifactsOf(task) };
  }

  async list(member: Member, place: Place, params: ListParams): Promise<object> {
    const { pageSize, pageToken, status, historyLength = 0 } = params;
    const selection = {
      contextId: params.contextId || undefined,
      state: status === 'TASK_STATE_UNSPECIFIED' ? undefined : status,
      since: params.statusTimestampAfter,
      now: this.clock.now(),
    };
    const before = pageToken ? this.cursors.decode<[number]>(SCOPE, pageToken)[0] : undefined;
    const rows = await findRequested(this.db, member, place, { ...selection, before, limit: pageSize + 1 });
    const tasks: Task[] = [];
    let bytes = 0;
    for (const row of rows.slice(0, pageSize)) {
      const task = { ...(await this.tasks.get(row.task_id, member)), ...row };
      const artifacts = params.includeArtifacts ? await this.artifactsOf(task, 0) : undefined;
      tasks.push({ ...(await this.brief(member, task, historyLength)), artifacts });
      if ((bytes += JSON.stringify(tasks.at(-1)).length) > PAGE_BYTES) break;
    }
    const last = rows.length > tasks.length && rows[tasks.length - 1];
    return {
      tasks,
      nextPageToken: last ? this.cursors.encode(SCOPE, [last.activity_seq]) : '',
      pageSize,
      totalSize: await countRequested(this.db, member, place, selection),
    };
  }

  /** The result, and then each file. A delivery that is hidden gives none. */
  async artifactsOf(task: Found, inline = INLINE): Promise<Artifact[]> {
    if (task.state !== 'accepted' || task.result === null) return [];
    const artifacts: Artifact[] = [{ artifactId: 'result', name: 'result', parts: [{ text: task.result }] }];
    if (task.evidence)
      artifacts.push({ artifactId: 'evidence', name: 'evidence', parts: [{ text: task.evidence }] });
    for (const file of task.files.filter(({ deleted }) => !deleted)) {
      const { file_id: artifactId, name, media_type: mediaType, size } = file;
      const raw = size > 0 && size <= inline && (await buffer(this.files.parts(file))).toString('base64');
      if (raw) inline -= size;
      const part = raw ? { raw, filename: name, mediaType } : linkTo(file, this.site.origin);
      artifacts.push({ artifactId, name, parts: [part] });
    }
    return artifacts;
  }

  private async brief(member: Member, task: Found, historyLength: number): Promise<Task> {
    const said = historyLength > 0 ? await findSaid(this.db, member, task.task_id, historyLength) : undefined;
    const history = said?.map((each) => messageOf(each, task, this.site.origin));
    return { id: task.task_id, contextId: task.context_id, status: statusOf(task), history };
  }
}
