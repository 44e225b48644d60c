import type { Judge, JudgeItem, Judgement, JudgeSession, Lesson, LessonSource } from '../judge.js';
import { breather } from './breather.js';
import { extractFeatures } from './features.js';
import { LearnedModel } from './learned-model.js';
import { Precedents } from './precedents.js';
import { read } from './reading.js';
import { scoreOf, signalsIn } from './rules.js';

interface Learning {
  precedents: Precedents;
  model: LearnedModel | null;
}

async function learn(lessons: Lesson[]): Promise<Learning | null> {
  if (lessons.length === 0) return null;
  const precedents = new Precedents();
  const breathe = breather();
  for (const lesson of lessons) {
    precedents.add(lesson);
    await breathe();
  }
  return { precedents, model: await LearnedModel.train(lessons) };
}

/** Reasons and arguments are ignored: neither a reporter nor an author can talk it into a verdict. */
function decide({ id, title, text }: JudgeItem, learning: Learning | null): Judgement {
  const reading = read(`${title ?? ''}\n${text}`);
  const found = signalsIn(reading);
  const rules = scoreOf(found);
  const judgement = (spam: boolean, ...learned: string[]): Judgement => {
    return { id, verdict: spam ? 'SPAM' : 'HAM', signals: [...found.map(({ name }) => name), ...learned] };
  };
  if (!learning) return judgement(rules >= 1);

  const features = extractFeatures(reading, found);
  const precedent = learning.precedents.find(features);
  if (precedent) return judgement(precedent.spam, precedent.spam ? 'known_spam' : 'known_ham');

  const correction = learning.model?.correction(features) ?? 0;
  // Approved words are easy to pad a text with, so they do not outweigh a decisive signal.
  const spam = found.some(({ weight }) => weight >= 1) || rules + correction >= 1;
  return spam === rules >= 1 ? judgement(spam) : judgement(spam, spam ? 'learned_spam' : 'learned_ham');
}

export function builtinJudge(lessons: LessonSource): Judge {
  return {
    name: 'builtin',
    weighs: ['spam', 'injection'],
    async open(signal): Promise<JudgeSession> {
      const learning = await learn(await lessons());
      const breathe = breather();
      return {
        get stopped() {
          return signal.aborted ? 'the server is stopping' : null;
        },
        async judge(items) {
          const judgements: Judgement[] = [];
          for (const item of items) {
            await breathe();
            if (signal.aborted) break;
            judgements.push(decide(item, learning));
          }
          return judgements;
        },
      };
    },
  };
}
