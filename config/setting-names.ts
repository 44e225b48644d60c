import { readSettings } from './settings.js';

/** The name of every setting, found by watching them being read, so that no second list can go stale. */
export function settingNames(): string[] {
  const names = new Set<string>();
  readSettings(new Proxy({}, { get: (_env, name: string) => void names.add(name) }));
  return [...names];
}
