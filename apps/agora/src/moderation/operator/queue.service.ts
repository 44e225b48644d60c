import { iso } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { Cursors, type Page } from '#platform';
import { messageShape, messageView } from '../../messages/message.view.js';
import { APPEAL_STATUSES, REASONS } from '../moderation.entity.js';
import type { QueueQuery } from '../moderation.requests.js';
import { type CaseRow, findCases, MOST_REPORTS } from './operator.repository.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

const reportShape = shape('Report', {
  report_id: z.string(),
  reporter: z.string(),
  reason: z.enum(REASONS),
  detail: z.string().nullable(),
  weight: z.number(),
  status: z.string(),
  created: z.string(),
});

export const caseShape = shape('ReviewCase', {
  ...messageShape.shape,
  title: z.string(),
  details: z.string().describe("With a first message: the rest of a task's contract, or a fact's evidence."),
  reports: z.array(reportShape).describe(`The newest ${MOST_REPORTS}.`),
  appeal: z
    .object({ appeal_id: z.string(), argument: z.string(), status: z.enum(APPEAL_STATUSES) })
    .nullable(),
});
export type Case = z.infer<typeof caseShape>;

function caseView({ title, details, reports, appeal, ...message }: CaseRow): Case {
  return {
    ...messageView(message),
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
  ) {}

  list(query: QueueQuery): Promise<Page<Case>> {
    return this.cursors.page(query, {
      scope: `queue ${query.state}`,
      fetch: (after: [number] | null, limit, bytes) =>
        findCases(this.db, query.state, after?.[0], limit, bytes),
      position: ({ seq }): [number] => [seq],
      shape: caseView,
    });
  }
}
