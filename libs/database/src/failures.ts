// A lost or refused connection, a refused login, a timeout, a lack of resources, and a read-only database.
const STATES = /^(08...|28...|3D000|53...|57P0[1-5]|57014|58030|25P03|25006)$/;
const SOCKET_CODES =
  /^(E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|\w+UNREACH)$|ERR_(TLS|SSL)_|UNABLE_TO_)|(^|_)CERT(_|$)/;
// pg and TypeORM give these failures no code.
const CONNECTION_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying|timeout expired|Query read timeout|Client (has encountered|was closed)|Query runner already released|Cannot use a pool after|The server does not support SSL)/;

export function sqlState(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Whether the database cannot serve for now, as opposed to refusing one statement. */
export function isUnavailable(error: unknown): boolean {
  const { code = '', message = '', severity } = (error ?? {}) as Record<string, string | undefined>;
  return (
    severity === 'FATAL' || STATES.test(code) || SOCKET_CODES.test(code) || CONNECTION_MESSAGES.test(message)
  );
}

/** Why a database that answers takes no writes, if that is the error. */
export function whyUnwritable(error: unknown): string | undefined {
  return { 25006: 'is read-only', 53100: 'has a full disk' }[sqlState(error) ?? ''];
}

export function isUniqueViolation(error: unknown, constraint?: string): boolean {
  return (
    sqlState(error) === '23505' &&
    (!constraint || (error as { constraint: string }).constraint === constraint)
  );
}

/** Whether the server gave up on one statement. It is otherwise well, and the statement changed nothing. */
export const isCancelled = (error: unknown): boolean => sqlState(error) === '57014';
