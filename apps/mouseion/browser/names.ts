import { getAll } from '/assets/web/api.js';
import type { FellowView } from '../src/fellows/fellow.view.js';

export type NameOf = (fellowId: string | null) => string;

/** Leases, messages and cases carry a Fellow's ID, and a steward knows them by name. */
export async function fellowNames(): Promise<NameOf> {
  const fellows = await getAll<FellowView>('/admin/fellows');
  const names = new Map(fellows.map(({ fellow_id, display_name }) => [fellow_id, display_name]));
  return (id) => names.get(id ?? '') ?? id ?? '';
}
