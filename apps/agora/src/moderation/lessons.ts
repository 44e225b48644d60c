import type { Sql } from '#database';
import { type Message, Topic } from '../messages/message.entity.js';
import { featuresOf, type Lesson, type Verdict } from './judges/index.js';
import { StoredLesson } from './moderation.entity.js';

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

/** Being off a charter says nothing about the words, so it teaches nothing. */
export async function learn(sql: Sql, message: Message, verdict: Verdict, at: number): Promise<void> {
  if (verdict === 'OFF_CHARTER' || message.redacted) return forget(sql, message);
  const topic = message.is_first
    ? await sql.repository(Topic).findOneBy({ topic_id: message.topic_id })
    : null;
  const features = featuresOf(`${topic?.title ?? ''}\n${judgedText(message, topic?.annex ?? null)}`);
  await sql
    .repository(StoredLesson)
    .upsert({ message_id: message.message_id, spam: verdict === 'SPAM', features, at }, ['message_id']);
}
