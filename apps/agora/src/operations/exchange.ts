import { invalid } from '#core';
import { askedBy, type Effect, ONCE_GIVEN } from '#http';
import { parseInput, type ParseOptions, textProblem } from '#validation';
import type { Arguments, Target } from './target.js';
import type { ModuleRef } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';

function overlaid<T extends object>(base: T, values: object): T {
  return Object.create(base, Object.getOwnPropertyDescriptors(values)) as T;
}

/** One tool call or form, as the REST request that it stands for: the same policy, checks and handler, with no second trip over HTTP. */
export class Exchange {
  /** What the handlers set. The MCP reply may carry several calls, so it gets none of them. */
  readonly headers = new Map<string, unknown>();
  private readonly request: FastifyRequest;

  constructor(
    private readonly modules: ModuleRef,
    private readonly outer: FastifyReply,
    idempotencyKey: string | undefined,
    private readonly reading: ParseOptions = {},
  ) {
    const headers = { ...outer.request.headers, 'idempotency-key': idempotencyKey };
    this.request = overlaid(outer.request, { headers, params: {}, query: {}, body: {} });
  }

  /** Gives the principal. */
  async admit({ access }: Target): Promise<unknown> {
    return await this.modules.get(access, { strict: false }).admit(this.request, this.reply());
  }

  async run(target: Target, principal: unknown, path: Arguments, input: Arguments): Promise<unknown> {
    for (const [name, value] of Object.entries(path)) {
      const problem = textProblem(value, 100);
      if (problem) throw invalid(name, problem);
    }
    const parameters = Object.values(path);
    const given = { principal, other: this.request, reply: this.reply() };
    const args = target.args.map(({ from, type }) =>
      from === 'body' || from === 'query'
        ? askedBy(parseInput(type, input, { anyCase: true, ...this.reading }), this.request)
        : from === 'path'
          ? parameters.shift()
          : given[from],
    );
    const controller = this.modules.get<Record<string, (...args: unknown[]) => unknown>>(target.controller, {
      strict: false,
    });
    return await controller[target.name]?.(...args);
  }

  /** From now on, what follows from an answer being seen waits in this list. */
  holdEffects(): Effect[] {
    return Object.assign(this.request, { [ONCE_GIVEN]: [] })[ONCE_GIVEN];
  }

  private reply(): FastifyReply {
    const reply: FastifyReply = overlaid(this.outer, {
      request: this.request,
      status: () => reply,
      header: (name: string, value: unknown) => {
        this.headers.set(name.toLowerCase(), value);
        return reply;
      },
    });
    return reply;
  }
}
