import { SetupError } from '#core';
import { join } from 'node:path';

export function embeddedFolder(dataDir: string): string {
  return join(dataDir, 'database');
}

export class FolderInUse extends SetupError {}
