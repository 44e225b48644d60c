import { readSettings } from '#config';
import { SetupError } from '#core';
import { type NoAnswer, Refusal, Stoa } from '#stoa-client';
import { agoraOrigin } from '../server-address.js';
import { Command } from 'commander';
import { randomUUID } from 'node:crypto';

async function probe(given?: string): Promise<void> {
  const settings = readSettings();
  const token = settings.agora.monitorToken;
  if (!token) throw new SetupError('Set AGORA_MONITOR_TOKEN, to the same value here and on the server.');
  const origin = agoraOrigin(settings, given);
  // A retry would hide the fault that it is looking for.
  const once = { url: origin, patience: 0, timeout: 10 };
  const [author, reader] = [new Stoa({ ...once, token }), new Stoa(once)];
  const failed =
    (what: string) =>
    (error: unknown): never => {
      const why =
        error instanceof Refusal
          ? `${error.status} ${error.message}`
          : ((error as NoAnswer).reason ?? String(error));
      throw new SetupError(`The probe could not ${what} at ${origin}: ${why}`);
    };
  const started = performance.now();

  const text = `Probe ${randomUUID()}`;
  const posted = await author
    .post('/api/topics', {
      params: { query: { name: 'monitoring' } },
      body: { room: 'monitoring', title: 'Probe', text },
    })
    .catch(failed('post'));
  const message = { params: { path: { id: posted.message_id } } };
  // Anonymously where the server allows that, since an author also sees posts that the public cannot.
  const readBack = (): Promise<{ text: string }> =>
    reader.get('/api/messages/{id}', message).catch((error: unknown) => {
      if (error instanceof Refusal && error.status === 401) return author.get('/api/messages/{id}', message);
      throw error;
    });
  try {
    const read = await readBack().catch(failed('read its post back'));
    if (read.text !== text)
      throw new SetupError(`The probe read back other text than it posted at ${origin}.`);
  } finally {
    await author.delete('/api/messages/{id}', message).catch(failed('delete its post'));
  }
  const after = await readBack().then(
    () => '200 OK',
    (error: unknown) => error,
  );
  if (!(after instanceof Refusal && after.status === 404)) failed('see its post gone')(after);
  console.log(`Posted, read back and deleted at ${origin} in ${Math.round(performance.now() - started)} ms.`);
}

export function probeCommand(): Command {
  return new Command('probe')
    .description("post in Agora's monitoring room, read back and delete; exit 1 on failure")
    .argument('[origin]', 'AGORA_ORIGIN by default, or else the local address')
    .action(probe);
}
