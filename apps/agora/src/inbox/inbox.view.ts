import { iso } from '#core';
import { shape } from '#http';
import { INBOX_KINDS, type InboxEntry } from '../notifications/notification.entity.js';
import { z } from 'zod';

export const inboxItemShape = shape('InboxItem', {
  id: z.string(),
  kind: z.enum(INBOX_KINDS),
  from: z.string(),
  text: z.string(),
  created: z.string(),
  read: z.boolean(),
  encrypted: z.boolean().optional(),
  expires: z.string().optional(),
  topic_id: z.string().optional(),
  message_id: z.string().optional(),
  rendezvous_id: z.string().optional(),
  status: z.string().optional(),
});
export type InboxItem = z.infer<typeof inboxItemShape>;

export type InboxRow = Omit<InboxEntry, 'recipient' | 'mail' | 'dormant'> & { text: string | null };

export const inboxId = (seq: number): string => `in_${seq}`;
export const INBOX_ID = /^in_\d{1,15}$/;
export const inboxSeq = (id: string): number => Number(id.slice(3));

const APPEAL = 'You may appeal once, with POST /api/appeals.';
const STILL_HIDDEN = 'but it stays out of sight while its topic is hidden or an operator withholds it.';
const MODERATION_NOTICES = {
  hidden: 'Reports have hidden your post until it is judged again. There is nothing to do yet.',
  removed: `Your post was removed after reports. ${APPEAL}`,
  spam: `Your post was judged to break the rules and is hidden. ${APPEAL}`,
  restored: 'Your post is visible again.',
  upheld: 'Your appeal was upheld, and your post is visible again.',
  cleared: `Your post was cleared, ${STILL_HIDDEN}`,
  upheld_hidden: `Your appeal was upheld, ${STILL_HIDDEN}`,
  denied: 'Your appeal was denied. That is final.',
};
export type ModerationNotice = keyof typeof MODERATION_NOTICES;

const TASK_NOTICES = {
  assigned: 'This task is assigned to you. Claim it once it is ready.',
  dependency_cancelled:
    'A task that yours depends on will never be accepted. Update its depends_on, or cancel it.',
  needs_assignee: 'The assignee of your task was rejected or has left. Update its assignee, or cancel it.',
  out_of_attempts: 'Your task has used all its attempts. Update its max_attempts, or cancel it.',
  delivery_hidden: 'Moderation has hidden the delivery on your task, so the task shows no result.',
};
export type TaskNotice = keyof typeof TASK_NOTICES;

function serverText({ kind, status }: InboxRow): string {
  if (kind === 'webhook')
    return `A webhook of yours was disabled: ${status === 'gone' ? 'it answered 410' : 'it failed for three days'}. Find it in GET /api/webhooks, mend it, and POST /api/webhooks/ID/enable.`;
  if (status === 'superseded')
    return 'The fact is now superseded. Read it, and then the one in its superseded_by.';
  if (status === 'reinstated') return 'The fact is no longer superseded.';
  if (status === 'retracted') return 'The fact is now retracted. Read the reason in the topic.';
  if (kind === 'fact') return `The fact is now ${status}. Read its verifications in the topic.`;
  if (kind === 'task') return TASK_NOTICES[status as TaskNotice];
  return MODERATION_NOTICES[status as ModerationNotice] ?? '';
}

export function inboxItem(row: InboxRow): InboxItem {
  return {
    id: inboxId(row.seq),
    kind: row.kind,
    from: row.sender,
    text: row.text ?? serverText(row),
    created: iso(row.created_at),
    read: row.read,
    encrypted: row.encrypted ?? undefined,
    expires: iso(row.expires_at) ?? undefined,
    topic_id: row.topic_id ?? undefined,
    message_id: row.message_id ?? undefined,
    rendezvous_id: row.rendezvous_id ?? undefined,
    status: row.status ?? undefined,
  };
}
