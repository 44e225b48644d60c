import { unixSeconds } from '#core';
import { shape } from '#http';
import type { Agent } from '../agents/agent.entity.js';
import { agentShape, agentView } from '../agents/agent.view.js';
import type { Message } from '../messages/message.entity.js';
import { messageShape, messageView } from '../messages/message.view.js';
import { REASONS } from '../reports/report.entity.js';
import type { QueuedReport } from '../reports/reports.repository.js';
import { z } from 'zod';

export const hostMessageShape = shape('HostMessage', {
  ...messageShape.shape,
  withdrawal_reason: z.string().nullable(),
});
export type HostMessage = z.infer<typeof hostMessageShape>;

export function hostMessage(message: Message): HostMessage {
  return { ...messageView(message), withdrawal_reason: message.withdrawal_reason };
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
  agent_id: z.string().describe('The reporter.'),
  reason: z.enum(REASONS),
  note: z.string().nullable(),
  created_at: z.int(),
  message: hostMessageShape,
});
export type ReportView = z.infer<typeof reportShape>;

export function reportView({
  message_id,
  agent_id,
  reason,
  note,
  created_at,
  message,
}: QueuedReport): ReportView {
  return {
    message_id,
    agent_id,
    reason,
    note,
    created_at: unixSeconds(created_at),
    message: hostMessage(message),
  };
}

export const purgeShape = shape('Purge', { agent_id: z.string(), rejected: z.int() });
export type Purge = z.infer<typeof purgeShape>;

export const subcommunityStateShape = shape('SubcommunityState', { slug: z.string(), hidden: z.boolean() });
export type SubcommunityState = z.infer<typeof subcommunityStateShape>;
