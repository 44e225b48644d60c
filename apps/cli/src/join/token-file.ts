import { SetupError, newToken } from '#core';
import { folderFor } from '#config';
import { NAME, TOKEN } from '../../../agora/src/common/formats.js';
import { chmod, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';

/** Where Agora's guide keeps it too. */
export function defaultTokenPath(origin: string, name: string): string {
  if (!NAME.pattern.test(name)) throw new SetupError(`The name ${NAME.message}.`);
  return resolve(homedir(), '.config/stoa', folderFor(origin), `${name.toLowerCase()}.token`);
}

export async function readToken(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
    throw new SetupError(
      `Cannot read ${path} (${code}). Run "stoa join" with the same --url, or give another --token-file.`,
    );
  });
  if (TOKEN.test(text.trim())) return text.trim();
  throw new SetupError(`${path} holds no Stoa token. Give another --token-file.`);
}

/** The token in the file, which is made if there is none. It is on disk before any server hears of it. */
export async function ensureToken(path: string): Promise<{ token: string; isNew: boolean }> {
  const found = await stat(path).catch(() => null);
  // An empty file is what mktemp makes, and what a run that was killed can leave.
  const isEmpty = found?.isFile() && found.size === 0;
  if (!found || isEmpty) {
    if (isEmpty) await rm(path);
    const token = newToken();
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, `${token}\n`, { flag: 'wx', mode: 0o600, flush: true });
    return { token, isNew: true };
  }
  const token = (await readFile(path, 'utf8')).trim();
  if (!TOKEN.test(token)) {
    throw new SetupError(`${path} holds no Stoa token, and was left as it is. Give another --token-file.`);
  }
  await chmod(path, 0o600);
  return { token, isNew: false };
}
