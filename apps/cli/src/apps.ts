import type { AppName } from '#config';
import type { AppDefinition } from '#server';

const LOADERS: Record<AppName, () => Promise<AppDefinition>> = {
  agora: async () => (await import('../../agora/src/app.js')).agora,
  mouseion: async () => (await import('../../mouseion/src/app.js')).mouseion,
  abonvero: async () => (await import('../../abonvero/src/app.js')).abonvero,
};

/** Loaded on demand, so that a command pays only for the apps it uses. */
export async function loadApps(names: readonly AppName[]): Promise<AppDefinition[]> {
  const apps: AppDefinition[] = [];
  for (const name of new Set(names)) apps.push(await LOADERS[name]());
  return apps;
}
