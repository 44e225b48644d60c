import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findChromium() {
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}
