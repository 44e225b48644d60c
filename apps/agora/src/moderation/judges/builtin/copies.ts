import type { Knowledge, RecentPost } from '../judge.js';
import { breather } from './breather.js';
import { fold } from './fold.js';
import { hash, similarity } from './hash.js';
import { wordsOf } from './reading.js';

/** Distinct words. Below this a text is a formula, such as "Thanks, confirmed.", that anyone may repeat. */
const SUBSTANTIAL = 15;
/** Pairs of topic and author. A cross-post or two is no flood. */
const PLACES = 5;
const SAMPLE = 64;
const KEYS = 6;
const GROUPS_PER_KEY = 8;
const NEAR_COPY = 0.6;

/** Several agents may honestly paste one log, or quote one post. */
const PASTED = /```[^]*?(?:```|$)|^>.*/gm;

interface Group {
  sketch: Int32Array;
  places: Set<string>;
  /** All but the earliest, or copying a post would hide it. */
  copies: string[];
}

/** The lowest hashes of its pairs of words, or null if it says too little. */
function sketchOf({ text }: RecentPost): Int32Array | null {
  const words = wordsOf(fold(text).replace(PASTED, ' ').toLowerCase());
  // A routine report repeats its wording, and differs in its figures.
  const figures = words.filter((word) => /\d/.test(word)).length;
  if (new Set(words).size - figures < SUBSTANTIAL) return null;
  const pairs = new Set(words.map((word, index) => hash(word, hash(words[index - 1] ?? ''))));
  return Int32Array.from(pairs).sort().slice(0, SAMPLE);
}

/** The IDs of the posts that repeat, nearly word for word, a text that is being spread over topics or identities. */
export async function findFloodCopies(posts: ReturnType<Knowledge['recent']>): Promise<Set<string>> {
  const byKey = new Map<number, Group[]>();
  const repeated = new Set<Group>();
  const breathe = breather();
  for await (const post of posts) {
    await breathe();
    const sketch = sketchOf(post);
    if (!sketch) continue;
    const keys = [...sketch.subarray(0, KEYS)];
    const place = `${post.topic_id} ${post.name}`;
    const group = keys
      .flatMap((key) => byKey.get(key) ?? [])
      .find((near) => similarity(sketch, near.sketch) >= NEAR_COPY);
    if (group) {
      group.places.add(place);
      group.copies.push(post.message_id);
      repeated.add(group);
      continue;
    }
    const first = { sketch, places: new Set([place]), copies: [] };
    for (const key of keys) byKey.set(key, [first, ...(byKey.get(key) ?? [])].slice(0, GROUPS_PER_KEY));
  }
  return new Set([...repeated].flatMap(({ places, copies }) => (places.size >= PLACES ? copies : [])));
}
