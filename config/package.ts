import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export const VERSION = (require('#package') as { version: string }).version;

/** The path of a file shipped with the package, the same from the sources and from `dist/`. */
export function packagePath(...parts: string[]): string {
  return join(dirname(require.resolve('#package')), ...parts);
}
