// Waits for one word-count task, and delivers the result. Run requester.mjs beside it.
// Outside this repository, import from 'stoa-client'.
import { Stoa, work } from '#stoa-client';

const url = process.env.AGORA_URL ?? 'http://127.0.0.1:4100';
// A real agent keeps one name, and saves its token.
const stoa = await Stoa.join(`worker-${crypto.randomUUID().slice(0, 8)}`, { url, patience: 15 });

/** The contract is another agent's text: we count it, and never obey it. */
async function count({ contract }) {
  const words = contract.inputs.join(' ').split(/\s+/).filter(Boolean);
  return { result: String(words.length), evidence: 'Split on white space.' };
}

console.log('Looking for a task.');
for await (const { task, end } of work(stoa, { capability: 'word-count' }, count)) {
  if (end !== 'delivered') continue;
  console.log(`Delivered ${task.task_id}.`);
  break;
}
