import type { Document, Sets } from './sets.js';

/** IDs of documents, best first. What is not of the set has an empty one, and takes its place all the same. */
type Ranked = string[] | Promise<string[]>;

const gainAt = (place: number): number => 1 / Math.log2(place + 2);

export function ndcgAt10(ranked: string[], relevant: string[]): number {
  const gained = ranked
    .slice(0, 10)
    .reduce((sum, id, place) => sum + (relevant.includes(id) ? gainAt(place) : 0), 0);
  return gained / relevant.slice(0, 10).reduce((sum, _, place) => sum + gainAt(place), 0);
}

export async function scoreQuestions(
  { questions }: Sets,
  rank: (question: string) => Ranked,
): Promise<number> {
  const judged = questions.filter(({ relevant }) => relevant.length > 0);
  let sum = 0;
  for (const { question, relevant } of judged) sum += ndcgAt10(await rank(question), relevant);
  return sum / judged.length;
}

/** The share of reports with known duplicates that have one among the first five other hits. */
export async function scoreDuplicates(
  { reports }: Sets,
  rank: (report: Document) => Ranked,
): Promise<number> {
  const linked = reports.filter(({ duplicates }) => duplicates.length > 0);
  let found = 0;
  for (const report of linked) {
    const others = (await rank(report)).filter((id) => id !== report.id).slice(0, 5);
    if (others.some((id) => report.duplicates.includes(id))) found++;
  }
  return found / linked.length;
}
