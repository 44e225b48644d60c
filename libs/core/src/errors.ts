export interface RefusalDetails {
  field?: string;
  /** Seconds. Also sent as the Retry-After header. */
  retry_after?: number;
  [extra: string]: unknown;
}

/** A request that we decline. The message names the cause and the next step; each app formats it its own way. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details: RefusalDetails = {},
  ) {
    super(message);
  }
}

export function invalid(field: string, problem: string): Refusal {
  return new Refusal(400, 'invalid_field', `${field} ${problem}.`, { field });
}

/** A failure that the operator can mend from its message alone, so it is printed without a stack. */
export class SetupError extends Error {}
