import { SetupError } from '#core';
import { explainAtStart, isUnavailable } from '#database';

/** Rethrows trouble with a file or with the database's connection as one sentence that begins with `what`. */
export function explain(what: string): (error: unknown) => never {
  return (error) => {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall || isUnavailable(error) ? new SetupError(`${what}: ${message}.`) : explainAtStart(error);
  };
}
