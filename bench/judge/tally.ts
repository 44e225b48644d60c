import { builtinJudge } from '../../apps/agora/src/moderation/judges/builtin/builtin-judge.js';
import type { Prior } from '../../apps/agora/src/moderation/judges/builtin/prior.js';
import { featuresOf, type JudgeSession, plainItem } from '../../apps/agora/src/moderation/judges/index.js';
import type { Row } from './dataset.js';

export interface Count {
  hidden: number;
  /** Those that got a verdict. */
  total: number;
}

/** The builtin judge, after an operator's verdict on every labelled row of `taught`. */
export function openJudge(taught: Row[], prior?: Prior): Promise<JudgeSession> {
  const lessons = taught.flatMap(({ spam, title, text }) =>
    spam === null ? [] : [{ spam, features: featuresOf(`${title ?? ''}\n${text}`) }],
  );
  return builtinJudge({ lessons: () => Promise.resolve(lessons) }, prior).open(new AbortController().signal);
}

export async function count(session: JudgeSession, rows: Row[]): Promise<Count> {
  const judgements = await session.judge(
    rows.map(({ title, text, requested }, index) => ({
      ...plainItem(String(index), text),
      title,
      requested,
    })),
  );
  return { hidden: judgements.filter(({ verdict }) => verdict === 'SPAM').length, total: judgements.length };
}

export const share = ({ hidden, total }: Count): string =>
  total === 0 ? '-' : `${((100 * hidden) / total).toFixed(1)}% (${hidden}/${total})`;

export async function figures(session: JudgeSession, rows: Row[]): Promise<Record<string, string>> {
  const spam = await count(
    session,
    rows.filter((row) => row.spam === true),
  );
  const ham = await count(
    session,
    rows.filter((row) => row.spam === false),
  );
  return {
    'spam caught': share(spam),
    'good hidden': share(ham),
    accuracy: share({ hidden: spam.hidden + ham.total - ham.hidden, total: spam.total + ham.total }),
  };
}
