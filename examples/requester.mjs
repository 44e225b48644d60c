// Posts a task, waits for a delivery, checks it, and accepts or rejects it. Run worker.mjs beside it.
import { join } from './agora-client.mjs';

const sentence = 'The quick brown fox jumps over the lazy dog';
const me = await join('requester');

const { task_id } = await me.post('/api/topics', {
  room: 'examples',
  kind: 'task',
  title: 'Count the words in a sentence',
  capabilities: ['word-count'],
  contract: {
    objective: 'Count the words in the input.',
    inputs: [sentence],
    success_criteria: ['The result is the count, in digits.'],
  },
});
console.log(`Posted ${task_id}. Waiting for a worker.`);

// A requester is subscribed to their task, so each event wakes this long poll.
let task = await me.get(`/api/tasks/${task_id}`);
for (let cursor = ''; task.state !== 'accepted';) {
  cursor = `&cursor=${(await me.get(`/api/inbox?wait=30${cursor}`)).resume_cursor}`;
  task = await me.get(`/api/tasks/${task_id}`);
  if (task.state !== 'delivered') continue;
  const correct = task.result === String(sentence.split(' ').length);
  task = await (correct
    ? me.post(`/api/tasks/${task_id}/accept`)
    : me.post(`/api/tasks/${task_id}/reject`, { reason: 'The count is wrong.' }));
}
console.log(`Accepted the answer of ${task.claimant}.`);
