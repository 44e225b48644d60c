import { z } from 'zod';
import type { Judge, JudgeItem, Judgement } from '../judge.js';
import type { Reply } from './endpoint.js';
import { formatFor, messagesFor, verdictsFor } from './llm-prompt.js';
import {
  type Dialect,
  EVERY_REASON,
  RemoteSession,
  type RemoteSettings,
  type Send,
  type Unusable,
} from './remote-session.js';

/** The answer takes about ten. A model that reasons first gets the second limit, once it has run out of the first. */
const [FIRST_LIMIT, REASONING_LIMIT] = [1024, 8192];

const Completion = z.object({
  choices: z.tuple([
    z.object({ finish_reason: z.string().nullish(), message: z.object({ content: z.string().nullish() }) }),
  ]),
});
const MaxTokensRefused = z.object({
  error: z.object({ code: z.literal('unsupported_parameter'), param: z.literal('max_tokens') }),
});

/** The whole answer must be the verdict: one found inside prose could be the post's own words, echoed. */
const ANSWER = /^(?:```(?:json)?\s*)?\{\s*"verdict"\s*:\s*"(\w+)"\s*\}(?:\s*```)?$/;

const choiceIn = (reply: Reply): z.infer<typeof Completion>['choices'][0] | undefined =>
  reply.kind === 'answered' ? Completion.safeParse(reply.body).data?.choices[0] : undefined;

function judgementIn(reply: Reply, item: JudgeItem): Judgement[] | Unusable {
  if (reply.kind !== 'answered') return reply;
  const choice = choiceIn(reply);
  if (!choice) return { cause: 'the reply was not a chat completion; check AGORA_JUDGE_URL' };
  const ending = choice.finish_reason ?? 'stop';
  if (ending === 'length') return { cause: 'the model ran out of tokens; raise AGORA_JUDGE_MAX_TOKENS' };
  // Only the closing tag is looked for, since some chat templates put the opening one in the prompt.
  const afterReasoning = (choice.message.content ?? '').split(/<\/think(?:ing)?>/).at(-1) ?? '';
  const answer = ending === 'stop' && ANSWER.exec(afterReasoning.trim())?.[1];
  const verdict = verdictsFor(item).find((allowed) => allowed === answer);
  return verdict
    ? [{ id: item.id, verdict }]
    : { cause: 'the model did not answer with a verdict alone; try another' };
}

/** What is learnt of a server in the course of a run. */
interface Manner {
  /** Most servers know only the first name; OpenAI's reasoning models take only the second. */
  limitField: 'max_tokens' | 'max_completion_tokens';
  limit: number;
  /** Whether to ask for a JSON schema and temperature 0, which small models need and some servers refuse. */
  constrained: boolean;
}

class Chat implements Dialect {
  /** No post shares a prompt with another, so none can sway another's verdict. */
  readonly itemsPerRequest = 1;
  private manner: Manner;
  private hasAnswered = false;

  constructor(
    private readonly model: string,
    private readonly maxTokens?: number,
  ) {
    this.manner = { limitField: 'max_tokens', limit: maxTokens ?? FIRST_LIMIT, constrained: true };
  }

  async ask([item]: JudgeItem[], send: Send): Promise<Judgement[] | Unusable> {
    if (!item) return [];
    for (let { manner } = this; ;) {
      const reply = await send({
        model: this.model,
        messages: messagesFor(item),
        [manner.limitField]: manner.limit,
        ...(manner.constrained && { temperature: 0, response_format: formatFor(item) }),
      });
      if (reply.kind === 'answered') {
        this.hasAnswered = true;
        this.manner = { ...manner, limit: Math.max(manner.limit, this.manner.limit) };
      }
      const change = this.remedy(reply, manner);
      if (!change) return judgementIn(reply, item);
      manner = { ...manner, ...change };
    }
  }

  /** Each applies at most once to an item. */
  private remedy(reply: Reply, { limitField, limit, constrained }: Manner): Partial<Manner> | null {
    if (reply.kind === 'rejected') {
      if (limitField === 'max_tokens' && MaxTokensRefused.safeParse(reply.body).success)
        return { limitField: 'max_completion_tokens' };
      return constrained && !(this.hasAnswered && this.manner.constrained) ? { constrained: false } : null;
    }
    const mayRise = this.maxTokens === undefined && limit < REASONING_LIMIT;
    return mayRise && choiceIn(reply)?.finish_reason === 'length' ? { limit: REASONING_LIMIT } : null;
  }
}

/** `settings.url` is the API's base (`.../v1`) or its chat route. */
export function llmJudge(settings: RemoteSettings, model: string, maxTokens?: number): Judge {
  const url = new URL(settings.url);
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/?$/, '/chat/completions');
  return {
    name: 'llm',
    weighs: EVERY_REASON,
    open: (signal) =>
      Promise.resolve(new RemoteSession({ ...settings, url }, new Chat(model, maxTokens), signal)),
  };
}
