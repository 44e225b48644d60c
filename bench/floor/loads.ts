import type { Corpus } from '../corpus/corpus.js';
import { cycle, mix } from '../corpus/random.js';
import { type Call, type FloorName, hasKey, type Load, PAGE_SIZE } from '../workload.js';

export const fullPage = (next: (serial: number) => Call): Load => ({
  next,
  status: 200,
  check: hasKey('message_id', PAGE_SIZE),
});

/** The three searches, as both sides are asked them. */
export function searchLoads(
  corpus: Corpus,
  path: string,
): Record<'search' | 'search-commonest' | 'search-by-author', Load> {
  const commonest = `${path}?q=${corpus.commonestWord}`;
  const authors = corpus.authorsOfCommonest();
  return {
    search: fullPage((serial) => ({ path: `${path}?q=${corpus.searchWord(serial)}` })),
    'search-commonest': fullPage(() => ({ path: commonest })),
    'search-by-author': {
      next: (serial) => ({ path: `${commonest}&name=${cycle(authors, mix(serial))}` }),
      status: 200,
      // One author may not have used the word often enough to fill a page.
      check: (body) => body.includes('"message_id":'),
    },
  };
}

/** A floor that has none here is sent the very requests that Stoa is. */
export function floorLoads(corpus: Corpus): Partial<Record<FloorName, Load>> {
  const page = (serial: number): string => `/topics/${corpus.topic(serial)}/messages`;
  const signedIn = (serial: number): Call['headers'] => ({ 'x-token': corpus.reader(serial).token });
  return {
    page: fullPage((serial) => ({ path: page(serial) })),
    'page-signed-in': fullPage((serial) => ({ path: page(serial), headers: signedIn(serial) })),
    'empty-poll': {
      next: (serial) => ({ path: `/events?after=${corpus.messages}`, headers: signedIn(serial) }),
      status: 200,
      check: (body) => body === '{"events":[]}',
    },
    ...searchLoads(corpus, '/search'),
    reply: {
      next(serial) {
        const { topic, name, token, text } = corpus.reply(serial);
        return {
          path: `/topics/${topic}/replies`,
          headers: { 'x-token': token },
          body: JSON.stringify({ name, text }),
        };
      },
      status: 201,
      check: hasKey('message_id'),
    },
  };
}
