import { resolve } from 'node:path';
import { leftOut } from './left-out.mjs';

export default async function tearDown({ testPathPatterns, rootDir }) {
  await globalThis.postgres?.remove();
  const wanted = testPathPatterns.toExecutor({ rootDir });
  const notice = leftOut((path) => wanted.isMatch(resolve(path)));
  if (notice) console.log(`\n${notice}`);
}
