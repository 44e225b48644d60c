import { badge, card, type Child, code, h, meta, said, time } from './dom.js';
import { list } from './lists.js';
import { tabs } from './place.js';
import type { Section } from './shell.js';
import { describe } from './text.js';

export interface Decision {
  at: string | number;
  actor: string;
  action: string;
  target_type: string;
  target_id: string;
  target_name?: string;
  details: Record<string, unknown>;
}

/** The audit trail. `sought` are the actions that get a tab, and `target` shows what a decision was about. */
export function audit(sought: string[], target: (decision: Decision) => Child): Section {
  return {
    title: 'Audit',
    intro: 'Every decision and who made it, newest first.',
    render: async (choice) => [
      tabs('Action', ['all', ...sought], choice || 'all'),
      await list<Decision>({
        url: '/admin/audit',
        query: { action: choice === 'all' ? null : choice },
        search: 'who, what or whom',
        empty: 'No such decision has been made. What you do in this console will be listed here.',
        item: (decision) =>
          card(
            meta(
              badge(decision.action),
              h('span', 'name', decision.actor),
              decision.target_type,
              target(decision) || code(decision.target_id),
              time(decision.at),
            ),
            describe(decision.details) && h('small', {}, said(describe(decision.details))),
          ),
      }),
    ],
  };
}
