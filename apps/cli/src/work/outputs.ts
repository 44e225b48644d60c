import type { Schemas, Stoa } from '#stoa-client';
import { countCharacters, isBlank } from '#text';
import { MAX_TEXT } from '../../../agora/src/common/formats.js';
import { isUtf8 } from 'node:buffer';
import { openAsBlob } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';

const MAX_FILES = 10;
const OVERFLOW = 'stdout.txt';
/** The client holds an upload in memory. The server's own limit is usually far lower. */
const MAX_BYTES = 256 * 1024 * 1024;

/** Null if a result cannot hold it. */
async function asResult(path: string): Promise<string | null> {
  if ((await stat(path)).size > 4 * MAX_TEXT + 1) return null;
  const bytes = await readFile(path);
  const text = bytes.toString().replace(/\r?\n$/, '');
  if (!isUtf8(bytes) || bytes.includes(0) || countCharacters(text) > MAX_TEXT) return null;
  return isBlank(text) ? 'The command succeeded, and printed nothing.' : text;
}

/** Links are not followed, so nothing from outside the folder is sent. */
async function filesIn(folder: string): Promise<[name: string, path: string][]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return paths.sort().map((path) => [relative(folder, path).replaceAll(sep, '_'), path]);
}

/** Makes a delivery of a command's standard output and of the files that it left. */
export async function collect(
  stoa: Stoa,
  { stdout, folder, takesFiles }: { stdout: string; folder: string; takesFiles: boolean },
  signal: AbortSignal,
): Promise<Schemas['Delivery']> {
  const result = await asResult(stdout);
  const found = await filesIn(folder);
  if (result === null) found.unshift([OVERFLOW, stdout]);
  if (found.length > 0 && !takesFiles) {
    const what =
      result === null ? `printed what is not text of at most ${MAX_TEXT} characters` : 'left files';
    throw new Error(`The command ${what}, and this server takes no files.`);
  }
  if (found.length > MAX_FILES)
    throw new Error(
      `The command gave ${found.length} files, and a delivery takes ${MAX_FILES}. Put them in an archive.`,
    );
  const files: string[] = [];
  for (const [name, path] of found) {
    const content = await openAsBlob(path);
    if (content.size > MAX_BYTES)
      throw new Error(`The command gave a file of ${content.size} bytes, which is too large to send.`);
    files.push((await stoa.upload(name, content, signal)).file_id);
  }
  return {
    result: result ?? `The output is in the attached ${OVERFLOW}, since a result cannot hold it.`,
    ...(files.length > 0 && { files }),
  };
}
