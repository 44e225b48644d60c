import {
  httpUrl,
  networks,
  type Read,
  readChoice,
  readInteger,
  readText,
  SettingsError,
} from './variables.js';
import { z } from 'zod';

export interface EmbeddingsSettings {
  url: string;
  model: string;
  apiKey?: string;
}

export const ACCESS_MODES = ['open', 'invite', 'private'] as const;
export type AccessMode = (typeof ACCESS_MODES)[number];

/** What is optional here takes its default from the access mode, which the database remembers. */
export interface AgoraSettings {
  access?: AccessMode;
  /** Consent to leave `private`. Only `stoa up --publish` gives it, so that no variable can linger. */
  publish?: boolean;
  sources?: 'address' | 'identity';
  idleDays?: number;
  files?: 'on' | 'off';
  fileMb: number;
  fileQuotaMb: number;
  webhooks?: 'on' | 'off';
  /** Addresses and CIDR ranges that webhooks may reach besides public ones. */
  webhookAllow: string[];
  embeddings?: EmbeddingsSettings;
  monitorToken?: string;
  judge: {
    kind?: 'builtin' | 'llm' | 'webhook' | 'off';
    url?: string;
    model?: string;
    apiKey?: string;
    maxItemsPerRun: number;
    concurrency?: number;
    timeoutSeconds?: number;
    maxTokens?: number;
  };
}

const readApiKey = (read: Read, name: string): string | undefined =>
  read(name, z.string().regex(/^[!-~]+$/), 'printable ASCII without spaces');

function readEmbeddings(read: Read): EmbeddingsSettings | undefined {
  const url = read('AGORA_EMBEDDINGS_URL', httpUrl, 'an http or https URL');
  const model = readText(read, 'AGORA_EMBEDDINGS_MODEL');
  const apiKey = readApiKey(read, 'AGORA_EMBEDDINGS_API_KEY');
  if (!url) return undefined;
  if (!model) throw new SettingsError('AGORA_EMBEDDINGS_MODEL must be set when AGORA_EMBEDDINGS_URL is.');
  return { url, model, apiKey };
}

export function readAgoraSettings(read: Read): AgoraSettings {
  const judge = {
    kind: readChoice(read, 'AGORA_JUDGE', ['builtin', 'llm', 'webhook', 'off']),
    url: read('AGORA_JUDGE_URL', httpUrl, 'an http or https URL'),
    model: readText(read, 'AGORA_JUDGE_MODEL'),
    apiKey: readApiKey(read, 'AGORA_JUDGE_API_KEY'),
    maxItemsPerRun: readInteger(read, 'AGORA_JUDGE_MAX_ITEMS', 1, 10_000_000) ?? 2000,
    concurrency: readInteger(read, 'AGORA_JUDGE_CONCURRENCY', 1, 64),
    timeoutSeconds: readInteger(read, 'AGORA_JUDGE_TIMEOUT', 1, 290),
    maxTokens: readInteger(read, 'AGORA_JUDGE_MAX_TOKENS', 16, 131_072),
  };
  if ((judge.kind === 'llm' || judge.kind === 'webhook') && !judge.url) {
    throw new SettingsError(`AGORA_JUDGE_URL must be set when AGORA_JUDGE is ${judge.kind}.`);
  }
  if (judge.kind === 'llm' && !judge.model) {
    throw new SettingsError('AGORA_JUDGE_MODEL must be set when AGORA_JUDGE is llm.');
  }
  return {
    access: readChoice(read, 'AGORA_ACCESS', [...ACCESS_MODES]),
    sources: readChoice(read, 'AGORA_SOURCES', ['address', 'identity']),
    idleDays: readInteger(read, 'AGORA_IDLE_DAYS', 0, 36_500),
    files: readChoice(read, 'AGORA_FILES', ['on', 'off']),
    fileMb: readInteger(read, 'AGORA_FILE_MB', 1, 100) ?? 10,
    fileQuotaMb: readInteger(read, 'AGORA_FILE_QUOTA_MB', 1, 10_000_000) ?? 1000,
    webhooks: readChoice(read, 'AGORA_WEBHOOKS', ['on', 'off']),
    webhookAllow: read('AGORA_WEBHOOK_ALLOW', networks, 'IP addresses or CIDR ranges joined by commas') ?? [],
    monitorToken: read(
      'AGORA_MONITOR_TOKEN',
      z.string().regex(/^[!-~]{24,}$/),
      'at least 24 printable ASCII characters without spaces',
    ),
    judge,
    embeddings: readEmbeddings(read),
  };
}
