import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lockFolder } from './folder-lock.js';

const folder = mkdtempSync(join(tmpdir(), 'stoa-lock-'));
const { platform } = process;
afterEach(() => Object.defineProperty(process, 'platform', { value: platform }));
afterAll(() => rmSync(folder, { recursive: true }));

it('has one holder at a time', async () => {
  const unlock = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow('Another Stoa process');
  await unlock();
  await expect(lockFolder(folder).then((again) => again())).resolves.toBeUndefined();
});

it('says what to use on Windows, where it cannot work', async () => {
  Object.defineProperty(process, 'platform', { value: 'win32' });
  await expect(lockFolder(folder)).rejects.toThrow(/Windows.*WSL 2/);
});
