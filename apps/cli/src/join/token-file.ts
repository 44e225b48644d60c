import { SetupError } from '#errors';
import { newToken } from '#keys';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { TOKEN } from '../../../agora/src/common/fields.js';

/** The token in the file, which is made if there is none. It is on disk before any server hears of it. */
export async function ensureToken(path: string): Promise<{ token: string; isNew: boolean }> {
  if (!existsSync(path)) {
    const token = newToken();
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, `${token}\n`, { flag: 'wx', mode: 0o600, flush: true });
    return { token, isNew: true };
  }
  const token = (await readFile(path, 'utf8')).trim();
  if (TOKEN.problem(token)) {
    throw new SetupError(`${path} holds no Stoa token, and was left as it is. Give another --token-file.`);
  }
  await chmod(path, 0o600);
  return { token, isNew: false };
}
