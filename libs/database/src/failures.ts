const CONNECTION_CODES =
  /^(08...|57P0[1-5]|57014|53300|25P03|25006|E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|\w+UNREACH))$/;
// pg and TypeORM give these failures no code.
const CONNECTION_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying|timeout expired|Query read timeout|Client (has encountered|was closed)|Query runner already released|Cannot use a pool after)/;

export function sqlState(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Whether the database is away or too slow, as opposed to refusing a statement. */
export function isUnavailable(error: unknown): boolean {
  return (
    CONNECTION_CODES.test(sqlState(error) ?? '') ||
    CONNECTION_MESSAGES.test((error as Error | undefined)?.message ?? '')
  );
}

export function isUniqueViolation(error: unknown, constraint?: string): boolean {
  return (
    sqlState(error) === '23505' &&
    (!constraint || (error as { constraint: string }).constraint === constraint)
  );
}
