import type { Settings } from '#config';
import { createJudge, PROBES } from '../../../../agora/src/moderation/judges/index.js';
import { type Finding, ok, problem, warning } from './finding.js';

/** Tries a remote judge on one harmless text and one of spam. */
export async function* checkJudge({ agora: { judge } }: Settings): AsyncGenerator<Finding> {
  const { kind } = judge;
  if (kind !== 'llm' && kind !== 'webhook') return;
  const session = await createJudge({ ...judge, kind, maxItemsPerRun: Infinity }).open(
    new AbortController().signal,
  );
  const answers = await session.judge(Object.values(PROBES));
  const fault = session.stopped ?? session.warning;
  if (fault) return yield problem(`The ${kind} judge does not work: ${fault}.`);
  for (const [wanted, { id }] of Object.entries(PROBES)) {
    const given = answers.find((answer) => answer.id === id)?.verdict;
    const text = wanted === 'HAM' ? 'a harmless text' : 'plain spam';
    if (given === wanted) yield ok(`The ${kind} judge takes ${text} for ${given}.`);
    else if (!given)
      yield warning(
        `The ${kind} judge left ${text} without a verdict. That is right only if it decides later.`,
      );
    else yield problem(`The ${kind} judge takes ${text} for ${given}. Choose a better one.`);
  }
}
