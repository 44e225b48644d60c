import { z } from 'zod';
import type { Judge, JudgeItem, Judgement } from '../judge.js';
import { messagesFor, verdictsFor } from './llm-prompt.js';
import {
  type Dialect,
  EVERY_REASON,
  RemoteSession,
  type RemoteSettings,
  type Send,
} from './remote-session.js';

/** The answer takes about ten; the rest is room for models that reason first. */
const MAX_OUTPUT_TOKENS = 1024;

const Completion = z.object({
  choices: z.tuple([
    z.object({ finish_reason: z.literal('stop').nullish(), message: z.object({ content: z.string() }) }),
  ]),
});
const MaxTokensRefused = z.object({
  error: z.object({ code: z.literal('unsupported_parameter'), param: z.literal('max_tokens') }),
});

/** The whole answer must be the verdict: one found inside prose could be the post's own words, echoed. */
const ANSWER = /^(?:```(?:json)?\s*)?\{\s*"verdict"\s*:\s*"(\w+)"\s*\}(?:\s*```)?$/;

function judgementIn(body: unknown, item: JudgeItem): Judgement[] {
  const content = Completion.safeParse(body).data?.choices[0].message.content ?? '';
  const answer = ANSWER.exec(content.trim())?.[1];
  const verdict = verdictsFor(item).find((allowed) => allowed === answer);
  return verdict ? [{ id: item.id, verdict }] : [];
}

class Chat implements Dialect {
  /** No post shares a prompt with another, so none can sway another's verdict. */
  readonly itemsPerRequest = 1;
  /** Most servers know only the first name; OpenAI's reasoning models take only the second. */
  private limitField: 'max_tokens' | 'max_completion_tokens' = 'max_tokens';

  constructor(private readonly model: string) {}

  async ask([item]: JudgeItem[], send: Send): Promise<Judgement[]> {
    if (!item) return [];
    const request = { model: this.model, messages: messagesFor(item) };
    let reply = await send({ ...request, [this.limitField]: MAX_OUTPUT_TOKENS });
    if (reply.kind === 'rejected' && MaxTokensRefused.safeParse(reply.body).success) {
      this.limitField = 'max_completion_tokens';
      reply = await send({ ...request, [this.limitField]: MAX_OUTPUT_TOKENS });
    }
    return reply.kind === 'answered' ? judgementIn(reply.body, item) : [];
  }
}

/** `settings.url` is the API's base (`.../v1`) or its chat route. */
export function llmJudge(settings: RemoteSettings, model: string): Judge {
  const url = new URL(settings.url);
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/?$/, '/chat/completions');
  return {
    name: 'llm',
    weighs: EVERY_REASON,
    open: (signal) => Promise.resolve(new RemoteSession({ ...settings, url }, new Chat(model), signal)),
  };
}
