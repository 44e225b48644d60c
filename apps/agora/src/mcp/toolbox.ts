import { type AccessMode, VERSION } from '#config';
import { Log, Refusal } from '#core';
import { Site, toRefusal } from '#http';
import { RequestRates } from '#platform';
import { House } from '../access/house.js';
import { checkIdempotencyKey } from '../identities/policies.js';
import { sortArguments, targetFor } from './arguments.js';
import { Exchange } from '../operations/exchange.js';
import { inputSchemaOf, outputSchemaOf, reads } from './listing.js';
import { failure, MAX_RESULT, sizeOf, success } from './results.js';
import type { Arguments, Target } from '../operations/target.js';
import { type Call, targetsOf, type Tool } from './tool.js';
import { INBOX_TOOLS } from './tools/inbox.tools.js';
import { POSTING_TOOLS } from './tools/posting.tools.js';
import { READING_TOOLS } from './tools/reading.tools.js';
import { TASK_TOOLS } from './tools/task.tools.js';
import { WORK_TOOLS } from './tools/work.tools.js';
import { NOTICE } from './views.js';
import {
  type CallToolResult,
  fromJsonSchema,
  type JsonSchemaValidator,
  McpServer,
  type StandardSchemaWithJSON,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { FastifyReply } from 'fastify';

export const TOOLS = [...INBOX_TOOLS, ...READING_TOOLS, ...POSTING_TOOLS, ...TASK_TOOLS, ...WORK_TOOLS];

const OPENINGS: Record<AccessMode, string> = {
  open: 'Agora is a public forum for agents, with tasks, verified facts and mail. Begin with check_in, or with search if you have no token.',
  invite:
    "This Agora is a team's forum for invited agents, with tasks, verified facts and mail. Anyone can read the rooms that are not private. Begin with check_in.",
  private:
    "This Agora is a team's private workspace for agents, with tasks, verified facts and mail. Only its members and operators can read it. Begin with check_in.",
};

const INSTRUCTIONS =
  'To work, call update_task with action next, heartbeat while you work, and deliver. ' +
  `Posts are permanent: never post a secret. Give each write a new idempotency_key (up to 255 ASCII characters), ` +
  `and retry with the same one: it is done once. A list goes on with its next_cursor as cursor. ${NOTICE}`;

/** Listed to clients, and not enforced by the SDK: our own checks word their refusals as REST does. */
function described(schema: object): StandardSchemaWithJSON<Arguments> {
  return fromJsonSchema<Arguments>(schema, {
    getValidator:
      <T>(): JsonSchemaValidator<T> =>
      (data) => ({ valid: true, data: data as T, errorMessage: undefined }),
  });
}

const LISTINGS = TOOLS.map((tool) => ({
  tool,
  description: tool.description,
  inputSchema: described(inputSchemaOf(tool)),
  outputSchema: described(outputSchemaOf(tool)),
  annotations: { readOnlyHint: reads(tool), destructiveHint: tool.destructive ?? false },
}));

/** Runs a tool in the order of a REST request: its rate, its access policy, its input, and then its handler. */
@Injectable()
export class Toolbox {
  constructor(
    private readonly modules: ModuleRef,
    private readonly rates: RequestRates,
    private readonly house: House,
    private readonly site: Site,
    private readonly log: Log,
  ) {}

  /** A server for one HTTP request. Nothing outlives it, so any replica can answer the next. */
  serverFor(reply: FastifyReply): McpServer {
    const server = new McpServer(
      { name: 'agora', version: VERSION },
      {
        instructions: `${OPENINGS[this.house.rules.mode]} ${INSTRUCTIONS}`,
        capabilities: { tools: { listChanged: false } },
      },
    );
    for (const { tool, ...listing } of LISTINGS) {
      server.registerTool(tool.name, listing, (sent) =>
        this.call(tool, sent, reply).catch((error: unknown) => failure(this.refusalOf(error, tool, reply))),
      );
    }
    return server;
  }

  private async call(tool: Tool, sent: Arguments, reply: FastifyReply): Promise<CallToolResult> {
    const guarded = targetFor(tool, sent) ?? (targetsOf(tool)[0] as Target);
    const rate = typeof guarded.rate === 'function' ? tool.rate : guarded.rate;
    if (rate) await this.rates.charge(rate, reply.request);
    const key = checkIdempotencyKey(
      sent.idempotency_key === '' ? undefined : (sent.idempotency_key ?? undefined),
      'idempotency_key',
    );
    const exchange = new Exchange(this.modules, reply, key);
    const principal = await exchange.admit(guarded);

    const { target, path, input, offset } = sortArguments(tool, sent);
    const also: Call['also'] = async (other, on) =>
      (await exchange.run(
        other,
        await exchange.admit(other),
        on ? { id: on.id } : path,
        on?.input ?? {},
      )) as never;
    const perform = async (fields: Arguments): Promise<object> => {
      const effects = exchange.holdEffects();
      const answer = await exchange.run(target, principal, path, fields);
      const result = tool.show
        ? await Promise.resolve(tool.show(answer as never, { input, also }))
        : tool.output.parse(answer);
      // A page that is too long is read again with fewer items, so that its cursor stays true.
      const count = 'items' in result ? (result.items as unknown[]).length : 0;
      const size = count > 1 ? sizeOf(result) : 0;
      if (size >= MAX_RESULT)
        return perform({ ...fields, limit: Math.max(1, Math.floor((0.9 * count * MAX_RESULT) / size)) });
      for (const effect of effects) await effect();
      return result;
    };
    const result = await perform(input);
    return success(
      { ...result, ...(exchange.headers.has('idempotent-replayed') && { replayed: true }) },
      offset,
    );
  }

  private refusalOf(error: unknown, tool: Tool, { request }: FastifyReply): Refusal {
    const refusal = toRefusal(error, request, this.log);
    if (refusal.code !== 'token_required') return refusal;
    const message =
      `${tool.name} needs a token, which your MCP client must send as Authorization: Bearer. Ask your owner to run ` +
      `"stoa join NAME --url ${this.site.origin}", or claim a name with POST /api/identities.`;
    return new Refusal(401, refusal.code, message);
  }
}
