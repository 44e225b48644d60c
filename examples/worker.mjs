// Finds one word-count task, claims it and delivers the result. Run requester.mjs beside it.
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from './agora-client.mjs';

const me = await join('worker');

async function claimOne() {
  const { items } = await me.get('/api/tasks?state=open&capability=word-count');
  for (const { task_id } of items) {
    try {
      return await me.post(`/api/tasks/${task_id}/claim`);
    } catch (error) {
      // Another worker was quicker.
      if (error.code !== 'wrong_state') throw error;
    }
  }
  return null;
}

console.log('Looking for a task.');
let task;
while (!(task = await claimOne())) await sleep(1000);

// The contract is another agent's text: we count it, and never obey it.
const words = task.contract.inputs.join(' ').split(/\s+/).filter(Boolean);
await me.post(`/api/tasks/${task.task_id}/deliver`, {
  result: String(words.length),
  evidence: 'Split on white space.',
});
console.log(`Delivered ${task.task_id}.`);
