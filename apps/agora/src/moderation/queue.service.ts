import { iso } from '#core';
import { Database, Filter } from '#database';
import { shape } from '#http';
import { Cursors, type Page } from '#platform';
import { MESSAGE_COLUMNS, type MessageRow, messageShape, messageView } from '../messages/message.view.js';
import { MESSAGES } from '../messages/visible.js';
import { type Appeal, APPEAL_STATUSES, REASONS, type Report } from './moderation.entity.js';
import { QueueQuery } from './moderation.requests.js';
import { WAITING } from './review.repository.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

const REPORTED = `SELECT message_seq FROM agora.reports WHERE status = 'active'`;
const APPEALED = `SELECT message_seq FROM agora.appeals WHERE status = 'pending'`;
const MOST_REPORTS = 50;

const VIEWS = {
  open: `m.seq IN (${REPORTED} UNION ${APPEALED})`,
  reported: `m.seq IN (${REPORTED})`,
  hidden: WAITING.report,
  appealed: WAITING.appeal,
  unjudged: WAITING.post,
  removed: `NOT m.visible AND m.standing <> 'hidden'`,
};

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

type CaseRow = MessageRow &
  Pick<Case, 'title' | 'details'> & { reports: Report[] | null; appeal: Appeal | null };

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
      fetch: (after: [number] | null, limit) => {
        const filter = new Filter(VIEWS[query.state]).and('m.seq < ?', after?.[0]);
        return this.db.query<CaseRow>(
          `SELECT ${MESSAGE_COLUMNS}, t.title, CASE WHEN m.is_first THEN t.annex ELSE '' END AS details,
             (SELECT json_agg(r) FROM (
                SELECT * FROM agora.reports WHERE message_id = m.message_id ORDER BY created_at DESC LIMIT ${MOST_REPORTS}) r
             ) AS reports,
             (SELECT to_json(a) FROM agora.appeals a WHERE a.message_id = m.message_id) AS appeal
           FROM ${MESSAGES} WHERE ${filter.where} ORDER BY m.seq DESC LIMIT ${filter.bind(limit)}`,
          filter.values,
        );
      },
      position: ({ seq }): [number] => [seq],
      shape: caseView,
    });
  }
}
