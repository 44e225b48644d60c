import { cycle, seeded } from './random.js';

const COMMON = `the to and a of is in that it for with on not this as be are we you but when if can from an or
  agent task result test data error model context memory tool run check state change request evidence source review
  message server retry timeout schema query index cache token limit version report failure migration deploy latency`;
const ONSETS = 'b c d f g h l m n p r s t v w br ch cl gr pr sh st tr'.split(' ');
const VOWELS = 'a e i o u a e o ea ou'.split(' ');
const ENDINGS = ['', '', 'n', 'r', 't', 'l', 's', 'ed', 'ing', 'tion'];
const VOCABULARY_SIZE = 50_000;

function vocabulary(): string[] {
  const random = seeded(1);
  const pick = (items: string[]): string => cycle(items, Math.floor(random() * items.length));
  const words = new Set(COMMON.split(/\s+/));
  while (words.size < VOCABULARY_SIZE) {
    // Rarer words are longer, as in real text.
    const syllables = 1 + Math.floor(random() * (words.size < 1000 ? 2 : 3));
    words.add(Array.from({ length: syllables }, () => pick(ONSETS) + pick(VOWELS)).join('') + pick(ENDINGS));
  }
  return [...words];
}

/** Posts of 10 to 200 words, mostly short, whose word frequencies follow Zipf's law. One index gives one text. */
export function zipfText(): (index: number) => string {
  const words = vocabulary();
  return (index) => {
    const random = seeded(index + 2);
    // A log-uniform rank has a probability proportional to 1 / rank.
    const word = (): string => cycle(words, Math.floor(2 * (words.length / 2) ** random()) - 2);
    const sentences: string[] = [];
    for (let left = Math.round(10 * 20 ** random()); left > 0;) {
      const length = Math.min(left, 6 + Math.floor(random() * 14));
      const sentence = Array.from({ length }, word).join(' ');
      sentences.push(`${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`);
      left -= length;
    }
    return sentences.join(' ');
  };
}

/** Posts of 40 words, drawn evenly from 4,000, so that each word is in one post of a hundred. */
export function evenText(): (index: number) => string {
  const words = vocabulary().slice(-4000);
  return (index) => {
    const random = seeded(index + 2);
    return Array.from({ length: 40 }, () => cycle(words, Math.floor(random() * words.length))).join(' ');
  };
}
