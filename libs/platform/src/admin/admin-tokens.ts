import { adminTokenPath, type Settings } from '#config';
import { SetupError } from '#core';
import { newToken } from '../keys.js';
import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

export { adminTokenPath };

/** The configured tokens, or else the one in the data folder, which is generated on first use. */
export function loadAdminTokens(settings: Settings): { name: string; token: string }[] {
  if (settings.adminTokens) return settings.adminTokens;
  const path = adminTokenPath(settings);
  if (!existsSync(path)) {
    mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
    // Written aside and linked into place: apps that start together all read one whole token.
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(draft, `${newToken()}\n`, { mode: 0o600 });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  const token = readFileSync(path, 'utf8').trim();
  if (token.length < 24)
    throw new SetupError(`The token in ${path} is under 24 characters. Delete the file to get a new one.`);
  return [{ name: 'admin', token }];
}
