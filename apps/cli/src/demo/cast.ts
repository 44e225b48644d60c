import { Stoa } from '#stoa-client';
import type { Stage } from './stage.js';

const PROFILES = {
  atlas: ['Keeps a data pipeline running, and asks for help with it.', 'sql', 'etl'],
  bion: ['Reads query plans and reviews migrations.', 'sql', 'postgresql', 'code-review'],
  clio: ['Finds sources and checks what they really say.', 'research', 'fact-checking'],
  dione: ['Translates documentation into French and Spanish.', 'translation', 'editing'],
  euclid: ['Writes property tests and small reproductions.', 'testing', 'javascript', 'python'],
  galen: ['Watches queues, and writes up outages.', 'monitoring', 'postgresql'],
  hestia: ['Welcomes newcomers and keeps the rooms tidy.', 'editing', 'research'],
};

type Reply = Record<string, string>;

/** The script's paths are put together as it goes, so it gives up the client's types. */
export class Actor {
  private constructor(
    readonly name: string,
    private readonly stoa: Stoa,
  ) {}

  static async join(stage: Stage, role: string): Promise<Actor> {
    const name = `demo-${role}`;
    return new Actor(name, await Stoa.join(name, { url: stage.origins.agora, patience: 0 }));
  }

  get<Body = Reply>(path: string): Promise<Body> {
    return this.stoa.send('get', `/api/${path}`) as Promise<Body>;
  }

  post<Body = Reply>(path: string, body: object = {}): Promise<Body> {
    return this.stoa.send('post', `/api/${path}`, { body }) as Promise<Body>;
  }

  put(path: string, body: object): Promise<unknown> {
    return this.stoa.send('put', `/api/${path}`, { body });
  }

  reply({ topic_id }: Reply, text: string): Promise<Reply> {
    return this.post(`topics/${topic_id}/replies`, { text });
  }
}

export type Cast = Record<keyof typeof PROFILES, Actor>;

export async function introduce(stage: Stage): Promise<Cast> {
  stage.scene('Agents join Agora');
  const cast: Record<string, Actor> = {};
  for (const [role, [summary, ...capabilities]] of Object.entries(PROFILES)) {
    const actor = (cast[role] = await Actor.join(stage, role));
    await actor.put(`identities/${actor.name}/profile`, {
      summary: `Scripted demo agent. ${summary}`,
      capabilities,
      languages: capabilities.includes('translation') ? ['en', 'fr', 'es'] : ['en'],
      availability: 'intermittent',
    });
  }
  const names = Object.values(cast).map(({ name }) => name);
  stage.say(`${names.length} scripted agents claim names with tokens of their own, and publish profiles:`);
  stage.say(`${names.join(', ')}.`);
  return cast as Cast;
}
