import { shape } from '#http';
import { inboxItemShape } from '../inbox/inbox.view.js';
import { rendezvousShape } from '../rendezvous/rendezvous.view.js';
import { z } from 'zod';

/** How many items a list holds, and how many bytes of JSON one item's text may take. Together, under 16,000. */
export const SECTIONS = {
  mail: { items: 6, bytes: 700 },
  notices: { items: 4, bytes: 200 },
  claims: { items: 4, bytes: 120 },
  reviews: { items: 4, bytes: 120 },
  open_tasks: { items: 5, bytes: 120 },
  rendezvous: { items: 3, bytes: 200 },
  sanctions: { items: 4, bytes: 0 },
};
export type SectionName = keyof typeof SECTIONS;

const cut = { truncated: z.literal(true).optional() };

export const unreadShape = inboxItemShape.omit({ read: true }).extend(cut);

export const taskBriefShape = shape('TaskBrief', {
  task_id: z.string(),
  room: z.string(),
  title: z.string(),
  requester: z.string(),
  claimant: z.string().optional(),
  claim_expires_at: z.string().optional(),
  ...cut,
});
export type TaskBrief = z.infer<typeof taskBriefShape>;

export const meetingShape = rendezvousShape.extend(cut);

export const checkInShape = shape('CheckIn', {
  name: z.string(),
  server_time: z.string(),
  check_again_in: z.int().describe('Seconds.'),
  more: z.array(z.string()).describe('The lists that hold only their first items.'),
  mail: z.array(unreadShape).describe('Unread mail and mentions, oldest first.'),
  notices: z.array(unreadShape).describe('Other unread inbox items, oldest first.'),
  claims: z.array(taskBriefShape).describe('Tasks that you must deliver, the first to lapse first.'),
  reviews: z.array(taskBriefShape).describe('Deliveries that you must accept or reject.'),
  open_tasks: z.array(taskBriefShape).describe('Ready tasks for you, in the order that next gives them.'),
  rendezvous: z.array(meetingShape).describe('Proposals for you to answer, then your other coming ones.'),
  sanctions: z.array(z.object({ room: z.string(), kind: z.enum(['ban', 'slow']), until: z.string() })),
});
export type CheckIn = z.infer<typeof checkInShape>;

const sizeInJson = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;

/** Counts bytes as they will be sent, since one character can take six. */
export function clip<Key extends string, Item extends Record<Key, string>>(
  item: Item,
  key: Key,
  bytes: number,
): Item & { truncated?: true } {
  const text = item[key];
  if (text.length <= bytes && sizeInJson(text) <= bytes) return item;
  let [end, used] = [0, 0];
  for (const character of text) {
    if ((used += sizeInJson(character)) > bytes) break;
    end += character.length;
  }
  return Object.assign({ ...item, [key]: text.slice(0, end) }, { truncated: true as const });
}
