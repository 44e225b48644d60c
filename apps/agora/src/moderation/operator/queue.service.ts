import { iso } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { Cursors, type Page } from '#platform';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { House } from '../../access/house.js';
import { messageShape, messageView } from '../../messages/message.view.js';
import { APPEAL_STATUSES, REASONS } from '../moderation.entity.js';
import type { QueueQuery } from '../moderation.requests.js';
import { type CaseRow, findCases, MOST_REPORTS } from './operator.repository.js';

const reportShape = shape('Report', {
  report_id: z.string(),
  reporter: z.string(),
  reason: z.enum(REASONS),
  detail: z.string().nullable(),
  weight: z.number(),
  status: z.string(),
  created: z.string(),
});

export const ruledShape = shape('RuledMessage', {
  ...messageShape.shape,
  visible: z.boolean().describe('Whether others can read it now. A reply also needs its topic.'),
  revision: z.string().describe('Send it with a verdict, which is then refused if the case has changed.'),
});
export type Ruled = z.infer<typeof ruledShape>;

export const caseShape = shape('ReviewCase', {
  ...ruledShape.shape,
  waits_for: z
    .enum(['judge', 'operator'])
    .nullable()
    .describe('Who decides its appeal, or the reports that hid it.'),
  title: z.string(),
  details: z.string().describe("With a first message: the rest of a task's contract, or a fact's evidence."),
  reports: z.array(reportShape).describe(`The newest ${MOST_REPORTS}.`),
  appeal: z
    .object({ appeal_id: z.string(), argument: z.string(), status: z.enum(APPEAL_STATUSES) })
    .nullable(),
});
export type Case = z.infer<typeof caseShape>;

function caseView({ title, details, reports, appeal, ...message }: CaseRow): Case {
  const waits = appeal?.status === 'pending' || message.standing === 'hidden';
  return {
    ...messageView(message),
    visible: message.in_sight,
    revision: message.revision,
    waits_for: waits ? (message.escalated ? 'operator' : 'judge') : null,
    title,
    details,
    reports: (reports ?? []).map(({ report_id, reporter, reason, detail, weight, status, created_at }) => {
      return { report_id, reporter, reason, detail, weight, status, created: iso(created_at) };
    }),
    appeal: appeal && { appeal_id: appeal.appeal_id, argument: appeal.argument, status: appeal.status },
  };
}

/** What an operator may want to look at, hidden text included. Newest first. */
@Injectable()
export class QueueService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly house: House,
  ) {}

  list(query: QueueQuery): Promise<Page<Case>> {
    return this.cursors.page(query, {
      scope: `queue ${query.state}`,
      fetch: (after: [number] | null, limit, bytes) =>
        findCases(this.db, query, { before: after?.[0], limit, bytes }, this.house.rules.judge === 'off'),
      position: ({ seq }): [number] => [seq],
      shape: caseView,
    });
  }
}
