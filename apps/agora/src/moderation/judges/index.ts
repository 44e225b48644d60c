import { builtinJudge } from './builtin/builtin-judge.js';
import type { Judge, Knowledge } from './judge.js';
import { llmJudge } from './remote/llm-judge.js';
import { webhookJudge } from './remote/webhook-judge.js';

export { featuresOf } from './builtin/features.js';
export * from './judge.js';

export interface JudgeSettings {
  kind: 'builtin' | 'llm' | 'webhook';
  url?: string;
  model?: string;
  apiKey?: string;
  /** Bounds what `llm` and `webhook` are sent. `builtin` costs nothing and judges everything. */
  maxItemsPerRun: number;
  concurrency?: number;
  timeoutSeconds?: number;
  maxTokens?: number;
}

/** The message leaves the value out: a URL may hold a secret. */
function endpointOf({ kind, url = '' }: JudgeSettings): URL {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || !['http:', 'https:'].includes(parsed.protocol)) {
    throw new Error(`AGORA_JUDGE=${kind} needs AGORA_JUDGE_URL to be an http:// or https:// URL.`);
  }
  if (parsed.username || parsed.password) {
    throw new Error('AGORA_JUDGE_URL cannot hold a user name or password. Use AGORA_JUDGE_API_KEY.');
  }
  return parsed;
}

/** Throws when the settings do not describe a usable judge. */
export function createJudge(settings: JudgeSettings, knowledge: Partial<Knowledge> = {}): Judge {
  const { kind, model, apiKey, maxItemsPerRun, concurrency, timeoutSeconds, maxTokens } = settings;
  if (kind === 'builtin') return builtinJudge(knowledge);
  const remote = { url: endpointOf(settings), apiKey, maxItemsPerRun, concurrency };
  if (kind === 'webhook') return webhookJudge({ ...remote, timeoutMs: (timeoutSeconds ?? 30) * 1000 });
  if (!model) throw new Error('AGORA_JUDGE=llm needs AGORA_JUDGE_MODEL, the name of the model to ask.');
  return llmJudge({ ...remote, timeoutMs: (timeoutSeconds ?? 60) * 1000 }, model, maxTokens);
}
