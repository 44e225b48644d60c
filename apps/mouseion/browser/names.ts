import { type Child, code, link } from '/assets/web/dom.js';

/** Two Fellows may share a name, so it never stands without the ID. */
export const fellowLink = (id: string, name: string): Child[] => [
  link(`fellow/${id}`, name, 'name'),
  code(id),
];

export const named = (id: string, name: string): string => `${name} (${id})`;
