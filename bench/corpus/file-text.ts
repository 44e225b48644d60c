import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { findSecret, firstCharacters, unstorable } from '#text';
import { cycle } from './random.js';

const MAX_CHARACTERS = 16_000;
const row = z.object({ text: z.string() });

function textField(line: string, where: string): string {
  try {
    return row.parse(JSON.parse(line)).text;
  } catch {
    throw new Error(`${where} is not a JSON object with a "text" string.`);
  }
}

/** One post per line, or per `text` field in a `.jsonl` file, repeated as needed. Posts Stoa would refuse are dropped. */
export function fileText(file: string): (index: number) => string {
  const isJson = /\.(jsonl|ndjson)$/i.test(file);
  const posts = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .map((line, index) => (isJson && line ? textField(line, `Line ${index + 1} of ${file}`) : line))
    .map((text) => firstCharacters(text, MAX_CHARACTERS))
    .filter((text) => text.trim() && !unstorable(text) && !findSecret(text));
  if (posts.length === 0) throw new Error(`${file} holds no usable text.`);
  return (index) => cycle(posts, index);
}
