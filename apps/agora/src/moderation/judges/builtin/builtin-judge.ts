import type { Judge, JudgeItem, Judgement, JudgeSession, Knowledge, Lesson } from '../judge.js';
import { breather } from './breather.js';
import { findFloodCopies } from './copies.js';
import { extractFeatures } from './features.js';
import { LearnedModel } from './learned-model.js';
import { Precedents } from './precedents.js';
import { type Prior, shippedPrior, speaksOfWork } from './prior.js';
import { read } from './reading.js';
import { isDecisive, scoreOf, signalsIn, signalsInCopy, withoutContext } from './rules.js';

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

/** A task that asks for advertising, or for samples of spam. */
const ASKS_FOR_COPY =
  /\b(?:ads?|advert\w*|(?:marketing|sales|web|product|landing.page|launch) (?:copy|text|page|post|email)|copywrit\w+|promo\w*|slogans?|taglines?|campaign|newsletter|announcement|press release|tweets?|sms|banner|pitch|flyer|spam|phishing)\b/i;

/** How far lessons must speak for a text to outweigh the fitted model. */
const VOUCHED_FOR = -0.25;

interface Lore {
  prior: Prior;
  learning: Learning | null;
  floodCopies: Set<string>;
}

/** Reasons and arguments are ignored: neither a reporter nor an author can talk it into a verdict. */
function decide(
  { id, title, text, requested }: JudgeItem,
  { prior, learning, floodCopies }: Lore,
): Judgement {
  const reading = read(`${title ?? ''}\n${text}`);
  const isCopy = ASKS_FOR_COPY.test(requested ?? '');
  const found = isCopy ? signalsInCopy(reading) : signalsIn(reading);
  const rules = scoreOf(found);
  const judgement = (spam: boolean, ...learned: string[]): Judgement => {
    return { id, verdict: spam ? 'SPAM' : 'HAM', signals: [...found.map(({ name }) => name), ...learned] };
  };
  const features = learning ? extractFeatures(reading, found) : [];
  const precedent = learning?.precedents.find(features);
  if (precedent) return judgement(precedent.spam, precedent.spam ? 'known_spam' : 'known_ham');

  if (floodCopies.has(id)) return judgement(true, 'flood_copy');

  if (isCopy || found.some(isDecisive)) return judgement(found.length > 0);

  const learned = learning?.model?.correction(features) ?? 0;
  // Lessons tend to hold little shop talk, so they are half as sure that any is spam.
  const correction = learned > 0 && speaksOfWork(reading) ? learned / 2 : learned;
  if (rules + correction >= 1) return rules >= 1 ? judgement(true) : judgement(true, 'learned_spam');
  if (correction > VOUCHED_FOR && prior.margin(reading, withoutContext(found)) >= 0)
    return judgement(true, 'resembles_spam');
  return rules >= 1 ? judgement(false, 'learned_ham') : judgement(false);
}

export function builtinJudge(knowledge: Partial<Knowledge>, prior?: Prior): Judge {
  return {
    name: 'builtin',
    weighs: ['spam', 'injection'],
    async open(signal): Promise<JudgeSession> {
      const lore = {
        prior: prior ?? shippedPrior(),
        learning: await learn((await knowledge.lessons?.()) ?? []),
        floodCopies: await findFloodCopies(knowledge.recent?.() ?? []),
      };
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
            judgements.push(decide(item, lore));
          }
          return judgements;
        },
      };
    },
  };
}
