import { pino } from 'pino';

export interface LogMethod {
  (fields: object, message: string): void;
}

/** Structured logs on standard error. Callers pass IDs and codes, never tokens, mail or bodies. */
export abstract class Log {
  abstract debug: LogMethod;
  abstract info: LogMethod;
  abstract warn: LogMethod;
  abstract error: LogMethod;
}

/** Messages are dropped, since a driver or parser may quote the value that it choked on. */
function describeError(error: Error & { code?: string; constraint?: string }): object {
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  const ours = error instanceof TypeError || error instanceof ReferenceError || error instanceof RangeError;
  return {
    type: error.name,
    code: error.code,
    constraint: error.constraint,
    message: ours ? error.message.slice(0, 120) : undefined,
    frames: frames?.map((frame) => frame.trim()),
  };
}

export function createLog(level: string, app: string): Log {
  return pino({ level, base: { app }, serializers: { err: describeError } }, process.stderr);
}
