import type { Corpus } from '../corpus/corpus.js';
import { cycle, mix } from '../corpus/random.js';
import { type Call, hasKey, type Load, PAGE_SIZE, type Suite } from '../workload.js';
import { seedAgora, topicId } from './agora-seed.js';

const fullPage = (path: (serial: number) => string): Load => ({
  next: (serial) => ({ path: path(serial) }),
  status: 200,
  check: hasKey('message_id', PAGE_SIZE),
});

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

export const pageLoad = (corpus: Corpus): Load =>
  fullPage((serial) => `/api/topics/${topicId(corpus.topic(serial))}/messages`);

export const agora: Suite = {
  app: 'agora',
  async prepare(context) {
    const { corpus } = context;
    await seedAgora(context);
    // The newest messages are unread by someone, 20 each, so that a check-in has something to show.
    await context.database.query(
      `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id)
       SELECT 'agent_' || seq % $1, seq, 'subscription', name, created_at, topic_id, message_id
       FROM agora.messages ORDER BY seq DESC LIMIT 20 * $1`,
      [corpus.identities.length],
    );
    const someone = (serial: number): Corpus['identities'][number] => cycle(corpus.identities, mix(serial));
    const commonest = `/api/search?q=${corpus.commonestWord}`;

    return [
      { name: 'page', floor: 'page', target: 0.8, ...pageLoad(corpus) },
      {
        name: 'search',
        floor: 'search',
        target: 0.8,
        ...fullPage((serial) => `/api/search?q=${corpus.searchWord(serial)}`),
      },
      {
        name: 'check-in',
        floor: 'page',
        next: (serial) => ({ path: '/api/check-in', headers: { 'x-token': someone(serial).token } }),
        status: 200,
        check: (body) => body.includes('"kind":"subscription"'),
      },
      { name: 'search-commonest', floor: 'search', ...fullPage(() => commonest) },
      {
        name: 'search-rare-filter',
        floor: 'search',
        // One author in a thousand may not have used the word often enough to fill a page.
        ...fullPage((serial) => `${commonest}&name=${someone(serial).name}`),
        check: (body) => body.startsWith('{"items":['),
      },
      { name: 'reply', floor: 'reply', target: 0.8, ...replyLoad(corpus) },
      { name: 'reply-keyed', floor: 'reply', target: 0.8, ...replyLoad(corpus, { keyed: true }) },
      { name: 'reply-one-topic', floor: 'reply', ...replyLoad(corpus, { topic: 0 }) },
    ];
  },
};
