import type { Corpus } from '../corpus/corpus.js';
import { hasKey, PAGE_SIZE, type FloorName, type Load } from '../workload.js';

export const floorLoads = (corpus: Corpus): Record<FloorName, Load> => ({
  page: {
    next: (serial) => ({ path: `/topics/${corpus.topic(serial)}/messages` }),
    status: 200,
    check: hasKey('message_id', PAGE_SIZE),
  },
  search: {
    next: (serial) => ({ path: `/search?q=${corpus.searchWord(serial)}` }),
    status: 200,
    check: hasKey('message_id', PAGE_SIZE),
  },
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
});
