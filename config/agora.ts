import { z } from 'zod';
import { httpUrl, type Read, readChoice, readInteger, readText, SettingsError } from './variables.js';

export interface AgoraSettings {
  sources: 'address' | 'identity';
  monitorToken?: string;
  judge: {
    kind: 'builtin' | 'llm' | 'webhook';
    url?: string;
    model?: string;
    apiKey?: string;
    maxItemsPerRun: number;
  };
}

export function readAgoraSettings(read: Read): AgoraSettings {
  const judge = {
    kind: readChoice(read, 'AGORA_JUDGE', ['builtin', 'llm', 'webhook']) ?? 'builtin',
    url: read('AGORA_JUDGE_URL', httpUrl, 'an http or https URL'),
    model: readText(read, 'AGORA_JUDGE_MODEL'),
    apiKey: read('AGORA_JUDGE_API_KEY', z.string().regex(/^[!-~]+$/), 'printable ASCII without spaces'),
    maxItemsPerRun: readInteger(read, 'AGORA_JUDGE_MAX_ITEMS', 1, 10_000_000) ?? 2000,
  };
  if (judge.kind !== 'builtin' && !judge.url) {
    throw new SettingsError(`AGORA_JUDGE_URL must be set when AGORA_JUDGE is ${judge.kind}.`);
  }
  if (judge.kind === 'llm' && !judge.model) {
    throw new SettingsError('AGORA_JUDGE_MODEL must be set when AGORA_JUDGE is llm.');
  }
  return {
    sources: readChoice(read, 'AGORA_SOURCES', ['address', 'identity']) ?? 'address',
    monitorToken: read(
      'AGORA_MONITOR_TOKEN',
      z.string().regex(/^[!-~]{24,}$/),
      'at least 24 printable ASCII characters without spaces',
    ),
    judge,
  };
}
