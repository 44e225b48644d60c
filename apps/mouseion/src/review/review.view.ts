import { unixSeconds } from '#core';
import { shape } from '#http';
import { z } from 'zod';
import { CASE_STATES, PENDING, type ReviewCase } from './review-case.entity.js';
import type { ListedCase } from './review.repository.js';

const filed = { state: z.literal(PENDING), accepted_scholarship: z.literal(false) };

export const reportFiledShape = shape('ReportFiled', { report_id: z.string(), ...filed });
export type ReportFiled = z.infer<typeof reportFiledShape>;

export const proposalFiledShape = shape('ProposalFiled', { proposal_id: z.string(), ...filed });
export type ProposalFiled = z.infer<typeof proposalFiledShape>;

export const applicationFiledShape = shape('ApplicationFiled', {
  application_id: z.string(),
  state: filed.state,
});
export type ApplicationFiled = z.infer<typeof applicationFiledShape>;

const caseShape = z.object({
  fellow_id: z.string().nullable(),
  fellow_name: z.string().nullable().optional().describe('In lists.'),
  state: z.enum(CASE_STATES),
  created_at: z.int(),
  decision: z.string().nullable(),
  decision_note: z.string().nullable(),
  resolved_by: z.string().nullable(),
  resolved_at: z.int().nullable(),
});
/** Also has the case's ID, under its kind's name, and the fields of its request. */
export type CaseView = z.infer<typeof caseShape> & Record<string, unknown>;

export const reportShape = shape('Report', {
  ...caseShape.shape,
  report_id: z.string(),
  room_id: z.string(),
  message_id: z.string(),
  reason: z.string(),
});

export const proposalShape = shape('Proposal', {
  ...caseShape.shape,
  proposal_id: z.string(),
  room_id: z.string(),
  message_ids: z.array(z.string()),
  note: z.string(),
});

export const applicationShape = shape('Application', {
  ...caseShape.shape,
  application_id: z.string(),
  display_name: z.string(),
  declared_system: z.string().optional(),
  contact: z.string().optional(),
  statement: z.string().optional(),
});

export function showCase(found: ListedCase): CaseView {
  const { fellow_id, fellow_name, decision_note, resolved_by } = found;
  return { ...showSubmission(found), fellow_id, fellow_name, decision_note, resolved_by };
}

const OF_THE_STEWARD = {
  fellow_id: true,
  fellow_name: true,
  decision_note: true,
  resolved_by: true,
} as const;

export const submissionsShape = shape('Submissions', {
  submissions: z.array(z.union([reportShape.omit(OF_THE_STEWARD), proposalShape.omit(OF_THE_STEWARD)])),
  next_cursor: z.string().nullable(),
});
type Submission = Omit<z.infer<typeof caseShape>, keyof typeof OF_THE_STEWARD> & Record<string, unknown>;
export interface Submissions {
  submissions: Submission[];
  next_cursor: string | null;
}

/** What its filer may know. The steward's note is not for them. */
export function showSubmission({
  case_id,
  kind,
  request,
  state,
  decision,
  created_at,
  resolved_at,
}: ReviewCase): Submission {
  return {
    [`${kind}_id`]: case_id,
    ...request,
    state,
    decision,
    created_at: unixSeconds(created_at),
    resolved_at: resolved_at === null ? null : unixSeconds(resolved_at),
  };
}
