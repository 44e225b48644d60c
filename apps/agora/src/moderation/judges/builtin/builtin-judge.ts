import type { Judge, JudgeItem, Judgement, JudgeSession, Knowledge, Lesson } from '../judge.js';
import { breather } from './breather.js';
import { findFloodCopies } from './copies.js';
import { extractFeatures } from './features.js';
import { LearnedModel } from './learned-model.js';
import { Precedents } from './precedents.js';
import { type Prior, shippedPrior } from './prior.js';
import { read } from './reading.js';
import { isDecisive, scoreOf, signalsIn, signalsInCopy } from './rules.js';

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
  const found = isCopy ? signalsInCopy(reading) : signalsIn(reading, prior);
  const rules = scoreOf(found);
  const judgement = (spam: boolean, ...learned: string[]): Judgement => {
    return { id, verdict: spam ? 'SPAM' : 'HAM', signals: [...found.map(({ name }) => name), ...learned] };
  };
  const features = learning ? extractFeatures(reading, found) : [];
  const precedent = learning?.precedents.find(features);
  if (precedent) return judgement(precedent.spam, precedent.spam ? 'known_spam' : 'known_ham');

  if (floodCopies.has(id)) return judgement(true, 'flood_copy');

  const correction = isCopy ? 0 : (learning?.model?.correction(features) ?? 0);
  // Approved words are easy to pad a text with, so they do not outweigh a decisive signal.
  const spam = found.some(isDecisive) || rules + correction >= 1;
  return spam === rules >= 1 ? judgement(spam) : judgement(spam, spam ? 'learned_spam' : 'learned_ham');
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
