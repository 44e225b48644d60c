import { Refusal } from '#core';
import { CODED_ERRORS, Operation, Site } from '#http';
import { McpClient } from './mcp.policy.js';
import { Toolbox } from './toolbox.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { Body, Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';

const MAX_BATCH = 8;
const STREAM = 'text/event-stream';

const REFUSAL = {
  anyOf: [
    { $ref: '#/components/schemas/Error' },
    { type: 'object', required: ['jsonrpc', 'error'], description: 'A JSON-RPC error.' },
  ],
};

function accepts(header: string | undefined, type: string): boolean {
  const names = [type, type.replace(/\/.*/, '/*'), '*/*'];
  return (header || '*/*').split(',').some((range) => {
    const [name = '', ...parameters] = range
      .toLowerCase()
      .split(';')
      .map((part) => part.trim());
    return names.includes(name) && !parameters.some((parameter) => /^q=0(\.0*)?$/.test(parameter));
  });
}

function refuseMethod(reply: FastifyReply): never {
  void reply.header('allow', 'POST');
  throw new Refusal(405, 'post_only', 'This is an MCP endpoint. Give its URL to a Streamable HTTP client.');
}

/** The SDK never answers a call that its own batch cancels, or that shares its ID, so the request would hang. */
function checkBatch(messages: ({ id?: unknown; method?: unknown } | null)[]): void {
  const ids = messages.flatMap((message) => (message?.id === undefined ? [] : [message.id]));
  const cancels = ids.length > 0 && messages.some((message) => message?.method === 'notifications/cancelled');
  if (messages.length <= MAX_BATCH && new Set(ids).size === ids.length && !cancels) return;
  const message = `A batch holds at most ${MAX_BATCH} messages, with distinct IDs and no cancellation. Send them singly.`;
  throw new Refusal(400, 'invalid_batch', message);
}

@Controller('mcp')
export class McpController {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly site: Site,
  ) {}

  @Post()
  @ApiBody({ schema: { type: 'object', description: 'A JSON-RPC message.' } })
  @Operation('Model Context Protocol, over stateless Streamable HTTP', {
    access: McpClient,
    status: [200, 202],
    output: 'text/event-stream',
  })
  @ApiResponse({ status: 200, content: { 'application/json': { schema: { type: 'object' } } } })
  @ApiResponse({ status: 'default', content: { 'application/json': { schema: REFUSAL } } })
  async exchangeMcp(@Body() parsedBody: unknown, @Res() reply: FastifyReply): Promise<void> {
    if (Array.isArray(parsedBody)) checkBatch(parsedBody as object[]);
    const handler = createMcpHandler(() => this.toolbox.serverFor(reply), { keepAliveMs: 0 });
    const headers = { ...reply.request.headers } as Record<string, string>;
    // The SDK demands that a client name both types.
    const wantsJson = accepts(headers.accept, 'application/json');
    if (wantsJson || accepts(headers.accept, STREAM)) headers.accept = `application/json, ${STREAM}`;
    const response = await handler.fetch(
      new Request(`${this.site.origin}/mcp`, { method: 'POST', headers }),
      { parsedBody },
    );

    // No tool says anything before its result, so nothing is lost by sending a stream whole, or as JSON.
    let [body, type] = [await response.text(), response.headers.get('content-type')];
    if (wantsJson && type?.startsWith(STREAM)) {
      const messages = [...body.matchAll(/^data: (.+)$/gm)].map(([, data]) => data).join();
      [body, type] = [Array.isArray(parsedBody) ? `[${messages}]` : messages, 'application/json'];
    }
    if (type) void reply.type(type);
    await reply.status(response.status).header('cache-control', 'no-store').send(body);
  }

  /** Clients try this for a stream of notifications, and take 405 to mean that there is none. */
  @Get()
  @Operation('There is no stream to open', { access: McpClient, status: 405, output: CODED_ERRORS.shape })
  openMcpStream(@Res({ passthrough: true }) reply: FastifyReply): never {
    return refuseMethod(reply);
  }

  @Delete()
  @Operation('There is no session to end', { access: McpClient, status: 405, output: CODED_ERRORS.shape })
  endMcpSession(@Res({ passthrough: true }) reply: FastifyReply): never {
    return refuseMethod(reply);
  }
}
