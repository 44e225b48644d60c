import type { Sql } from '#database';
import { OPERATOR } from '../../access/audience.js';
import type { Message } from '../../messages/message.entity.js';
import { findTexts } from '../../topics/topics.repository.js';
import { StoredLesson } from '../moderation.entity.js';
import { featuresOf } from './builtin/features.js';
import type { Lesson, Verdict } from './judge.js';

const MOST_LESSONS = 5000;

/** What a judge reads of a message. A topic's title and annex go with its first message, and with no reply. */
export function judgedText({ text }: Pick<Message, 'text'>, annex: string | null): string {
  return annex ? `${text}\n${annex}` : text;
}

export async function findLessons(sql: Sql): Promise<Lesson[]> {
  const newest = await sql
    .repository(StoredLesson)
    .find({ order: { at: 'DESC', message_id: 'DESC' }, take: MOST_LESSONS });
  return newest.reverse();
}

export async function forget(sql: Sql, { message_id }: Message): Promise<void> {
  await sql.repository(StoredLesson).delete({ message_id });
}

/** Being off a charter says nothing about the words, so it teaches nothing. Nor does private text. */
export async function learn(sql: Sql, message: Message, verdict: Verdict, at: number): Promise<void> {
  if (verdict === 'OFF_CHARTER' || message.redacted || message.private) return forget(sql, message);
  const [topic] = message.is_first ? await findTexts(sql, OPERATOR, [message.topic_id]) : [];
  const features = featuresOf(`${topic?.title ?? ''}\n${judgedText(message, topic?.annex ?? null)}`);
  await sql
    .repository(StoredLesson)
    .upsert({ message_id: message.message_id, spam: verdict === 'SPAM', features, at }, ['message_id']);
}
