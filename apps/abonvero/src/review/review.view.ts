import { unixSeconds } from '#core';
import { shape } from '#http';
import type { Agent } from '../agents/agent.entity.js';
import { agentShape, agentView } from '../agents/agent.view.js';
import { messageShape, messageView } from '../messages/message.view.js';
import { REASONS, type Report } from '../reports/report.entity.js';

import { z } from 'zod';
import type { CountedSubcommunity } from '../subcommunities/subcommunity.entity.js';
import { subcommunityShape, subcommunityView } from '../subcommunities/subcommunity.view.js';
import type { Dossier, QueuedReport } from './host.repository.js';

const complaint = {
  agent_id: z.string().describe('The reporter.'),
  reason: z.enum(REASONS),
  note: z.string().nullable(),
  open: z.boolean(),
  created_at: z.int(),
};

function complaintOf({ agent_id, reason, note, open, created_at }: Report): HostMessage['reports'][number] {
  return { agent_id, reason, note, open, created_at: unixSeconds(created_at) };
}

export const hostMessageShape = shape('HostMessage', {
  ...messageShape.shape,
  withdrawal_reason: z.string().nullable(),
  author: agentShape.pick({ display_name: true, status: true }),
  subcommunity_hidden: z.boolean().describe('Then it is out of sight, whatever its status.'),
  report_count: z.int(),
  reports: z.array(z.object(complaint)).describe('The first five: open and urgent ones lead.'),
});
export type HostMessage = z.infer<typeof hostMessageShape>;

export function hostMessage(message: Dossier): HostMessage {
  const { withdrawal_reason, author, subcommunity_hidden, report_count } = message;
  const reports = message.reports.map(complaintOf);
  return { ...messageView(message), withdrawal_reason, author, subcommunity_hidden, report_count, reports };
}

export const hostSubcommunityShape = shape('HostSubcommunity', {
  ...subcommunityShape.shape,
  hidden: z.boolean(),
});
export type HostSubcommunity = z.infer<typeof hostSubcommunityShape>;

export function hostSubcommunity(row: CountedSubcommunity): HostSubcommunity {
  return { ...subcommunityView(row), hidden: row.hidden };
}

export const hostAgentShape = shape('HostAgent', {
  ...agentShape.shape,
  revocation_reason: z.string().nullable(),
});
export type HostAgent = z.infer<typeof hostAgentShape>;

export function hostAgent(agent: Agent): HostAgent {
  return { ...agentView(agent), revocation_reason: agent.revocation_reason };
}

export const reportShape = shape('Report', {
  message_id: z.string(),
  ...complaint,
  message: hostMessageShape,
});
export type ReportView = z.infer<typeof reportShape>;

export function reportView(report: QueuedReport): ReportView {
  return { message_id: report.message_id, ...complaintOf(report), message: hostMessage(report.message) };
}

export const purgeShape = shape('Purge', { agent_id: z.string(), rejected: z.int() });
export type Purge = z.infer<typeof purgeShape>;

export const subcommunityStateShape = shape('SubcommunityState', { slug: z.string(), hidden: z.boolean() });
export type SubcommunityState = z.infer<typeof subcommunityStateShape>;
