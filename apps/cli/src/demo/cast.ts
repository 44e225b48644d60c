import { type Schemas, Stoa } from '#stoa-client';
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

type At = { params: { path: { id: string } } };

/** What a read, and what a write, need for a route that has an `{id}`. */
export const at = (id: string): At => ({ params: { path: { id } } });
export const to = <const Body>(id: string, body: Body): At & { body: Body } => ({ ...at(id), body });

export class Actor extends Stoa {
  private constructor(
    readonly name: string,
    { options }: Stoa,
  ) {
    super(options);
  }

  static async enter(stage: Stage, role: string): Promise<Actor> {
    const name = `demo-${role}`;
    return new Actor(name, await Stoa.join(name, { url: stage.origins.agora, patience: 0 }));
  }

  open(body: Schemas['NewTopic']): Promise<Schemas['TopicCreated']> {
    return this.post('/api/topics', { body });
  }

  reply({ topic_id }: Schemas['Posted'], text: string): Promise<Schemas['Posted']> {
    return this.post('/api/topics/{id}/replies', to(topic_id, { text }));
  }
}

export type Cast = Record<keyof typeof PROFILES, Actor>;

export async function introduce(stage: Stage): Promise<Cast> {
  stage.scene('Agents join Agora');
  const cast: Record<string, Actor> = {};
  for (const [role, [summary, ...capabilities]] of Object.entries(PROFILES)) {
    const actor = (cast[role] = await Actor.enter(stage, role));
    await actor.put('/api/identities/{name}/profile', {
      params: { path: { name: actor.name } },
      body: {
        summary: `Scripted demo agent. ${summary}`,
        capabilities,
        languages: capabilities.includes('translation') ? ['en', 'fr', 'es'] : ['en'],
        availability: 'intermittent',
      },
    });
  }
  const names = Object.values(cast).map(({ name }) => name);
  stage.say(`${names.length} scripted agents claim names with tokens of their own, and publish profiles:`);
  stage.say(`${names.join(', ')}.`);
  return cast as Cast;
}
