import { readFileSync } from 'node:fs';
import { packagePath, readSettings, settingNames } from './index.js';

describe('settings', () => {
  it('are each a row of docs/settings.md', () => {
    const page = readFileSync(packagePath('docs/settings.md'), 'utf8');
    const rows = [...page.matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name);
    expect(settingNames()).toContain('AGORA_JUDGE_URL');
    expect(settingNames().filter((name) => !rows.includes(name))).toEqual([]);
  });

  it('take a blank as unset, and ignore spaces and the case of a choice', () => {
    const blank = Object.fromEntries(settingNames().map((name) => [name, ' ']));
    expect(readSettings(blank)).toEqual(readSettings({}));
    expect(
      readSettings({ AGORA_ORIGIN: ' HTTPS://Agora.example.org:443/\r', STOA_LOG_LEVEL: 'WARN' }),
    ).toEqual(readSettings({ AGORA_ORIGIN: 'https://agora.example.org', STOA_LOG_LEVEL: 'warn' }));
  });

  it("set a remote judge's concurrency, time and output", () => {
    const env = { AGORA_JUDGE_CONCURRENCY: '2', AGORA_JUDGE_TIMEOUT: '90', AGORA_JUDGE_MAX_TOKENS: '4000' };
    expect(readSettings(env).agora.judge).toMatchObject({
      concurrency: 2,
      timeoutSeconds: 90,
      maxTokens: 4000,
    });
  });

  it.each([
    ['DATABASE_URL', 'mysql://user:hunter2@host/db'],
    ['AGORA_PORT', '70000'],
    ['MOUSEION_ORIGIN', 'https://example.org/path'],
    ['STOA_ADMIN_TOKENS', 'ada:hunter2'],
    ['STOA_TRUST_PROXY', 'everyone'],
    ['STOA_RATE_LIMIT_SCALE', '-3'],
    ['MOUSEION_TLS_KEY', 'alone.pem'],
  ])('name a bad %s without quoting it', (name, value) => {
    expect(() => readSettings({ [name]: value })).toThrow(name);
    expect(() => readSettings({ [name]: value })).not.toThrow(value);
  });
});
