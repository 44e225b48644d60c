import type { components } from './schema.js';

type Body = components['schemas']['Error'];

/** The server declined. The message names the cause and the next step, and `code` is for programs. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: string;
  /** The field at fault. */
  readonly field?: string;

  constructor(
    readonly status: number,
    readonly body: Body,
    /** Seconds. */
    readonly retryAfter?: number,
  ) {
    super(body.error);
    this.code = body.code;
    this.field = body.field;
  }

  /** A reply that is not Stoa's, such as a proxy's, has the code `unexpected_reply`. */
  static async of(response: Response): Promise<Refusal> {
    const { status, headers } = response;
    const sent = (await response.json().catch(() => null)) as Partial<Body> | null;
    const body =
      typeof sent?.error === 'string' && typeof sent.code === 'string'
        ? (sent as Body)
        : {
            error: `That is not a reply of Agora's (status ${status}). Check the URL.`,
            code: 'unexpected_reply',
          };
    const seconds = headers.get('retry-after') ?? '';
    return new Refusal(status, body, /^\d+$/.test(seconds) ? Number(seconds) : undefined);
  }
}

/** No answer came in time. A write may or may not have been stored. */
export class NoAnswer extends Error {
  override readonly name = 'NoAnswer';
  /** Such as ECONNREFUSED. */
  readonly reason: string;

  constructor(origin: string, cause: unknown) {
    const { cause: inner, message } = cause as Error & { cause?: Error & { code?: string } };
    const reason = inner?.code ?? inner?.message ?? message;
    super(`No answer from ${origin} (${reason}).`, { cause });
    this.reason = reason;
  }
}
