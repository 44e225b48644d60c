import { isUnavailable } from '#database';
import { SetupError } from '#errors';

/** Rethrows trouble with a file or with the database's connection as one sentence that begins with `what`. */
export function explain(what: string): (error: unknown) => never {
  return (error) => {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall || isUnavailable(error) ? new SetupError(`${what}: ${message}.`) : error;
  };
}
