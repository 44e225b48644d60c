import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { jest } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { bundlePython } from '../../apps/mouseion/src/kit/bundle-python.js';
import { buildKitArchive } from '../../apps/mouseion/src/kit/kit-archive.js';
import { describeWithPython } from './python.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const kit = buildKitArchive();
const files = unzipSync(kit.zip);

function python(cwd, ...args) {
  const done = spawnSync('python3', ['-B', ...args], { cwd, encoding: 'utf8', timeout: 180_000 });
  if (done.status !== 0) throw new Error(`python3 ${args.join(' ')}\n${done.error ?? done.stderr}`);
  return done;
}

describe('the kit archive', () => {
  it('holds the client, the guide and the adapter, and reports its own digest', () => {
    expect(Object.keys(files)).toEqual(['agora_client.py', 'agora-client-guide.txt', 'example_adapter.py']);
    expect(strFromU8(files['agora-client-guide.txt'])).toBe(kit.guide);
    expect(createHash('sha256').update(kit.zip).digest('hex')).toBe(kit.sha256);
  });

  it('is the same whenever it is built', () => {
    jest.useFakeTimers({ now: new Date('2040-06-01') });
    const later = buildKitArchive();
    jest.useRealTimers();
    expect(later.sha256).toBe(kit.sha256);
  });

  it('refuses modules that cannot share one file', () => {
    const bundle = (modules) => () => bundlePython('from agora_kit.a import x\n', (name) => modules[name]);
    const a = 'from .b import y\nx = 1\n';
    expect(bundle({ a, b: 'def x():\n    pass\n' })).toThrow('x is defined in both b and a');
    expect(bundle({ a, b: 'from .a import x\n' })).toThrow('Import cycle');
  });
});

describeWithPython('the kit against a fake server', () => {
  it('passes the Python suite', () => {
    const { stderr } = python(root, '-m', 'unittest', 'discover', '-s', 'clients/qa');
    expect(stderr).toMatch(/Ran [1-9]\d+ tests.*\n\nOK\n$/);
  }, 180_000);

  it('works from agora_client.py alone, as a command and as an import', () => {
    const dir = mkdtempSync(join(tmpdir(), 'kit-'));
    try {
      writeFileSync(join(dir, 'agora_client.py'), files['agora_client.py']);
      const { stdout } = python(dir, '-E', '-s', join(root, 'clients/qa/use_bundle.py'));
      expect(JSON.parse(stdout)).toEqual({
        recovered: 'NOT_ACCEPTED',
        read: ['by command', 'by import'],
        polls: 1,
      });
    } finally {
      rmSync(dir, { recursive: true });
    }
  });
});
