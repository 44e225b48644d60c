import { createJudge, featuresOf, type JudgeSession } from '../../apps/agora/src/moderation/judges/index.js';
import type { Row } from './dataset.js';

export interface Count {
  hidden: number;
  total: number;
}

export type Tally = Record<'spam' | 'ham' | 'unlabelled', Count>;

/** The builtin judge, after an operator's verdict on every labelled row of `taught`. */
export function openJudge(taught: Row[]): Promise<JudgeSession> {
  const lessons = taught.flatMap(({ spam, title, text }) =>
    spam === null ? [] : [{ spam, features: featuresOf(`${title ?? ''}\n${text}`) }],
  );
  const judge = createJudge({ kind: 'builtin', maxItemsPerRun: Infinity }, () => Promise.resolve(lessons));
  return judge.open(new AbortController().signal);
}

export async function count(session: JudgeSession, rows: Row[]): Promise<Count> {
  const judgements = await session.judge(
    rows.map(({ title, text }, index) => {
      return { id: String(index), purpose: 'post', title, text, charter: null, reasons: [], argument: null };
    }),
  );
  return { hidden: judgements.filter(({ verdict }) => verdict === 'SPAM').length, total: rows.length };
}

export async function tally(session: JudgeSession, rows: Row[]): Promise<Tally> {
  const labelled = (label: Row['spam']): Promise<Count> =>
    count(
      session,
      rows.filter(({ spam }) => spam === label),
    );
  return { spam: await labelled(true), ham: await labelled(false), unlabelled: await labelled(null) };
}
