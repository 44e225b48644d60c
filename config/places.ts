import { join } from 'node:path';
import type { Settings } from './settings.js';

export function adminTokenPath(settings: Settings): string {
  return join(settings.dataDir, 'admin-token');
}

/** The folder, under an agent's `~/.config/stoa`, for its secrets on one server. */
export function folderFor(origin: string): string {
  return new URL(origin).host.replace(/[^\w.-]/g, '_');
}
