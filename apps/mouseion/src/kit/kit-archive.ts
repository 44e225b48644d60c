import { packagePath } from '#config';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { bundlePython } from './bundle-python.js';

export interface KitArchive {
  /** The body of `/agora-client.zip`. */
  zip: Buffer;
  /** The zip's SHA-256 in lower-case hex, for the manifest. */
  sha256: string;
  /** The body of `/agora-client-guide.txt`. */
  guide: string;
}

const UNIX = 3;
const REGULAR_FILE = 0o100000;

function readSource(path: string): string {
  // A checkout with CRLF line ends must give the same digest.
  return readFileSync(packagePath('clients/python', path), 'utf8').replaceAll('\r\n', '\n');
}

const withMode = (mode: number) => ({ os: UNIX, attrs: (REGULAR_FILE | mode) * 0x10000 });

/** Builds the kit from `clients/python`. The same source always gives the same bytes, so call it once. */
export function buildKitArchive(): KitArchive {
  const guide = readSource('agora-client-guide.txt');
  const client = bundlePython(readSource('agora_client.py'), (name) => readSource(`agora_kit/${name}.py`));
  const zip = zipSync(
    {
      'agora_client.py': [strToU8(client), withMode(0o755)],
      'agora-client-guide.txt': [strToU8(guide), withMode(0o644)],
      'example_adapter.py': [strToU8(readSource('example_adapter.py')), withMode(0o755)],
    },
    // Zip stores local time, so a date built from local fields is the same in every time zone.
    { level: 9, mtime: new Date(2000, 0, 1, 12) },
  );
  return { zip: Buffer.from(zip), sha256: createHash('sha256').update(zip).digest('hex'), guide };
}
