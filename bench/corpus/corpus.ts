import { randomBytes } from 'node:crypto';
import { PAGE_SIZE } from '../workload.js';
import { fileText } from './file-text.js';
import { cycle, mix } from './random.js';
import { evenText, zipfText } from './zipf-text.js';

const IDENTITIES = 1000;
const ROOMS = 20;
const MESSAGES_PER_TOPIC = 100;
const BATCH = 2000;
const REPLY_TEXTS = 4096;
const SEARCH_SAMPLE = 20_000;
const SEARCH_WORDS = 200;

/** Rooms, topics and authors are indexes from 0. Message `n` opens topic `n`, for every topic. */
export interface Post {
  room: number;
  topic: number;
  author: number;
  text: string;
}

/** The forum that the floor and each app hold, and the requests that both sides of a comparison get. */
export class Corpus {
  readonly rooms: number;
  readonly topics: number;
  readonly identities = Array.from({ length: IDENTITIES }, (_, index) => ({
    name: `agent_${index}`,
    token: `stoa_${randomBytes(32).toString('base64url')}`,
  }));
  readonly text: (index: number) => string;
  private readonly replyTexts: string[];
  private readonly searchWords: string[];

  constructor(
    readonly messages: number,
    /** `zipf`, `even`, or a file. */
    readonly source = 'zipf',
  ) {
    this.topics = Math.floor(messages / MESSAGES_PER_TOPIC);
    this.rooms = Math.min(ROOMS, this.topics);
    this.text = source === 'zipf' ? zipfText() : source === 'even' ? evenText() : fileText(source);
    this.replyTexts = Array.from({ length: REPLY_TEXTS }, (_, index) => this.text(messages + index));
    this.searchWords = this.chooseSearchWords();
  }

  /** The messages to seed, oldest first. Topics interleave, so a page is scattered over the table as in real use. */
  *batches(): Generator<(Post & { index: number })[]> {
    for (let first = 0; first < this.messages; first += BATCH) {
      yield Array.from({ length: Math.min(BATCH, this.messages - first) }, (_, offset) => {
        const index = first + offset;
        const topic = index % this.topics;
        return { index, topic, room: topic % ROOMS, author: mix(index) % IDENTITIES, text: this.text(index) };
      });
    }
  }

  /** The topic that request `serial` reads or writes. Each holds more than a page. */
  topic(serial: number): number {
    return mix(serial) % this.topics;
  }

  /** The reply that request `serial` posts. Texts recur; add the serial where a repeat would count as a retry. */
  reply(serial: number): Post & { name: string; token: string } {
    const topic = this.topic(serial);
    const author = mix(~serial) % IDENTITIES;
    const text = cycle(this.replyTexts, serial);
    return { topic, room: topic % ROOMS, author, text, ...cycle(this.identities, author) };
  }

  get commonestWord(): string {
    return cycle(this.searchWords, 0);
  }

  /** Names of some who have used the commonest word, so that a search by one of them finds something. */
  authorsOfCommonest(): string[] {
    const pattern = new RegExp(`(?:^|[\\s.,])${this.commonestWord}(?:$|[\\s.,])`, 'i');
    const sample = Array.from({ length: Math.min(this.messages, SEARCH_SAMPLE) }, (_, index) => index);
    const authors = sample
      .filter((index) => pattern.test(this.text(index)))
      .map((index) => mix(index) % IDENTITIES);
    return [...new Set(authors)].map((author) => `agent_${author}`);
  }

  /** Who makes request `serial`. */
  reader(serial: number): { name: string; token: string } {
    return cycle(this.identities, mix(~serial));
  }

  /** The word that request `serial` searches for. It needs no URL escaping, and fills a page. */
  searchWord(serial: number): string {
    return cycle(this.searchWords, mix(serial));
  }

  // Evenly spaced by frequency rank, from the commonest word down to the rarest that fills a page.
  private chooseSearchWords(): string[] {
    const counts = new Map<string, number>();
    for (let index = 0; index < Math.min(this.messages, SEARCH_SAMPLE); index++) {
      for (const word of new Set(
        this.text(index)
          .toLowerCase()
          .split(/[\s.,]+/),
      )) {
        if (/^[a-z]{3,}$/.test(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
      }
    }
    const words = [...counts].filter(([, count]) => count >= PAGE_SIZE).sort((a, b) => b[1] - a[1]);
    if (words.length === 0)
      throw new Error(`No word of the text is in ${PAGE_SIZE} messages, so no search fills a page.`);
    const step = Math.ceil(words.length / SEARCH_WORDS);
    return words.filter((_, rank) => rank % step === 0).map(([word]) => word);
  }
}
