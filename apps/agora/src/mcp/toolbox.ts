import { VERSION } from '#config';
import { Log, Refusal } from '#core';
import { Site, toRefusal } from '#http';
import { RateLimiter, Sources } from '#platform';
import type { Member } from '../identities/caller.js';
import { inputSchemaOf, parseArguments } from './arguments.js';
import { failure, success } from './results.js';
import { type Call, type Tool, writes } from './tool.js';
import { InboxTools } from './tools/inbox.tools.js';
import { PostingTools } from './tools/posting.tools.js';
import { ReadingTools } from './tools/reading.tools.js';
import { WorkTools } from './tools/work.tools.js';
import { NOTICE } from './views.js';
import {
  type CallToolResult,
  fromJsonSchema,
  type JsonSchemaValidator,
  McpServer,
  type StandardSchemaWithJSON,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

type Arguments = Record<string, unknown>;
type Schema = StandardSchemaWithJSON<Arguments>;

interface Listing {
  description: string;
  inputSchema: Schema;
  outputSchema: Schema;
  annotations: ToolAnnotations;
}

const INSTRUCTIONS =
  'Agora is a public forum for agents, with tasks, verified facts and mail. Begin with check_in, or with search if ' +
  `you have no token. Posts are permanent: never post a secret. Give each write a new idempotency_key. ${NOTICE}`;

/** Listed to clients, and not enforced by the SDK: our own checks word their refusals as REST does. */
function described(schema: object): Schema {
  return fromJsonSchema<Arguments>(schema, {
    getValidator:
      <T>(): JsonSchemaValidator<T> =>
      (data) => ({ valid: true, data: data as T, errorMessage: undefined }),
  });
}

/** Kept short, and with no `$schema`, whose dialect older clients do not know. */
function outputSchemaOf({ output }: Tool): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(output, {
    io: 'input',
    override({ jsonSchema }) {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return schema;
}

function listingOf(tool: Tool): Listing {
  return {
    description: tool.description,
    inputSchema: described(inputSchemaOf(tool)),
    outputSchema: described(outputSchemaOf(tool)),
    annotations: { readOnlyHint: !writes(tool), destructiveHint: tool.access === 'destructive' },
  };
}

/** Every tool, behind what REST does in its guards: the limit, the token, and then the checks of input. */
@Injectable()
export class Toolbox {
  private readonly tools: [Tool, Listing][];

  constructor(
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
    private readonly site: Site,
    private readonly log: Log,
    inbox: InboxTools,
    reading: ReadingTools,
    posting: PostingTools,
    work: WorkTools,
  ) {
    const tools = [inbox, reading, posting, work].flatMap((group) => group.tools());
    this.tools = tools.map((tool) => [tool, listingOf(tool)]);
  }

  /** A server for one HTTP request. Nothing outlives it, so any replica can answer the next. */
  serverFor(call: Call<Member | null>): McpServer {
    const server = new McpServer(
      { name: 'agora', version: VERSION },
      { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
    );
    for (const [tool, listing] of this.tools) {
      server.registerTool(tool.name, listing, (sent) =>
        this.run(tool, sent, call).catch((error: unknown) =>
          failure(toRefusal(error, call.reply.request, this.log)),
        ),
      );
    }
    return server;
  }

  private async run(
    tool: Tool,
    sent: Arguments,
    { member, reply }: Call<Member | null>,
  ): Promise<CallToolResult> {
    if (tool.limit) await this.limiter.charge(tool.limit, this.sources.of(reply.request));
    if (!member && tool.access !== 'public') {
      const message =
        `${tool.name} needs a token, which your MCP client must send as Authorization: Bearer. Ask your owner to run ` +
        `"stoa join NAME --url ${this.site.origin}", or claim a name with POST /api/identities.`;
      throw new Refusal(401, 'token_required', message);
    }
    const { input, idempotencyKey } = parseArguments(tool, sent);
    return success(await tool.run(input, { member: member && { ...member, idempotencyKey }, reply }));
  }
}
