/** Whom a read is for. Every query of rooms, topics, messages and events takes one. */
export interface Audience {
  /** Null for the anonymous and for operators. */
  name: string | null;
  /** The rooms that it reads: only those that it belongs to, the open ones too, or all, with what is hidden. */
  reach: 'own' | 'open' | 'all';
  /** Tells anonymous readers apart, where they take turns. */
  network?: string;
}

export const ANONYMOUS: Audience = { name: null, reach: 'open' };

/** Operators, and the server in its own upkeep. Nothing read as this may reach an agent. */
export const OPERATOR: Audience = { name: null, reach: 'all' };

/** The rule for rooms, as `readable` has it in SQL. For a stream, which shares one read among its readers. */
export function mayEnter(
  { name, reach }: Audience,
  isPrivate: boolean,
  members?: ReadonlySet<string>,
): boolean {
  return (
    reach === 'all' || (reach === 'open' && !isPrivate) || (name !== null && members?.has(name) === true)
  );
}
