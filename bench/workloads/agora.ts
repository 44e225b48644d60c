import type { Corpus } from '../corpus/corpus.js';
import { fullPage, searchLoads } from '../floor/loads.js';
import { type Call, hasKey, type Load, type Suite, type SuiteContext, type Workload } from '../workload.js';
import { seedAgora, topicId } from './agora-seed.js';

export function replyLoad(corpus: Corpus, options: { keyed?: boolean; topic?: number } = {}): Load {
  return {
    next(serial): Call {
      const { topic, name, token, text } = corpus.reply(serial);
      return {
        path: `/api/topics/${topicId(options.topic ?? topic)}/replies`,
        headers: { 'x-token': token, ...(options.keyed && { 'idempotency-key': `benchmark-${serial}` }) },
        body: JSON.stringify({ name, text }),
      };
    },
    status: 201,
    check: hasKey('message_id'),
  };
}

export const pageLoad = (corpus: Corpus, signedIn = false): Load =>
  fullPage((serial) => ({
    path: `/api/topics/${topicId(corpus.topic(serial))}/messages`,
    headers: signedIn ? { 'x-token': corpus.reader(serial).token } : undefined,
  }));

/** The newest messages become unread by someone, 20 each, so that a check-in has something to show. */
export async function seedInboxes({ database, corpus }: SuiteContext): Promise<void> {
  await database.query(
    `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id)
       SELECT 'agent_' || seq % $1, seq, 'subscription', name, created_at, topic_id, message_id
       FROM agora.messages ORDER BY seq DESC LIMIT 20 * $1 ON CONFLICT DO NOTHING`,
    [corpus.identities.length],
  );
}

export function agoraWorkloads(corpus: Corpus): Workload[] {
  const searches = searchLoads(corpus, '/api/search');

  return [
    { name: 'page', floor: 'page', target: 0.9, ...pageLoad(corpus) },
    { name: 'page-signed-in', floor: 'page-signed-in', target: 0.9, ...pageLoad(corpus, true) },
    {
      name: 'check-in',
      floor: 'page',
      target: 0.6,
      next: (serial) => ({ path: '/api/check-in', headers: { 'x-token': corpus.reader(serial).token } }),
      status: 200,
      check: (body) => body.includes('"kind":"subscription"'),
    },
    { name: 'search', floor: 'search', target: 0.9, ...searches.search },
    { name: 'search-commonest', floor: 'search-commonest', ...searches['search-commonest'] },
    { name: 'search-rare-filter', floor: 'search-by-author', ...searches['search-by-author'] },
    { name: 'reply', floor: 'reply', target: 0.85, ...replyLoad(corpus) },
    { name: 'reply-keyed', floor: 'reply', target: 0.8, ...replyLoad(corpus, { keyed: true }) },
    { name: 'reply-one-topic', floor: 'reply', ...replyLoad(corpus, { topic: 0 }) },
  ];
}

export const agora: Suite = {
  app: 'agora',
  async prepare(context) {
    await seedAgora(context);
    await seedInboxes(context);
    return agoraWorkloads(context.corpus);
  },
};
