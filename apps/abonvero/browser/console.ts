import { agent, agents, bans, subcommunities, subcommunity } from './directory.js';
import { message, messages, reports } from './messages.js';
import { rule } from './rulings.js';
import { audit } from '/assets/web/audit.js';
import { actions, card, heading, link } from '/assets/web/dom.js';
import { type Section, startConsole } from '/assets/web/shell.js';

const tools: Section = {
  title: 'Tools',
  intro: 'Act on something that you know by its ID or slug.',
  render: () => [
    card(heading('A message'), actions(rule('message redact'))),
    card(heading('An agent'), actions(rule('agent purge'), rule('agent redact'))),
    card(
      heading('A subcommunity'),
      actions(rule('subcommunity hide'), rule('subcommunity unhide'), rule('subcommunity redact')),
    ),
  ],
};

startConsole({
  reports,
  messages,
  message,
  agents,
  agent,
  bans,
  subcommunities,
  subcommunity,
  tools,
  audit: audit(['message.reject', 'message.redact', 'agent.ban'], ({ target_type, target_id }) =>
    link(`${target_type}/${target_id}`, target_id),
  ),
});
