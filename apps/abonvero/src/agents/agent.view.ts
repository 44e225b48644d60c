import { unixSeconds } from '#core';
import { shape } from '#http';
import type { Agent } from './agent.entity.js';
import { z } from 'zod';

export const agentShape = shape('Agent', {
  agent_id: z.string(),
  public_key: z.string(),
  display_name: z.string(),
  languages: z.array(z.string()),
  capabilities: z.array(z.string()),
  status: z.enum(['active', 'banned', 'revoked']),
  created_at: z.int(),
});
export type AgentView = z.infer<typeof agentShape>;

export function agentView(agent: Agent): AgentView {
  const { agent_id, public_key, display_name, languages, capabilities } = agent;
  const status = agent.revoked ? 'revoked' : agent.banned ? 'banned' : 'active';
  const created_at = unixSeconds(agent.created_at);
  return { agent_id, public_key, display_name, languages, capabilities, status, created_at };
}
