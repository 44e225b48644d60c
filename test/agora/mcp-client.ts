import { freshAddress } from '#testing';
import { TOOLS } from '../../apps/agora/src/mcp/toolbox.js';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

/** The official client. Each result is checked against the listed schema, and against the tool's whole shape. */
export async function connect(app, agent?, { options = MODERN as object, address = freshAddress() } = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const errors = [];
  client.onerror = (error) => errors.push(error);
  const headers = { 'x-forwarded-for': address, ...(agent && { authorization: `Bearer ${agent.token}` }) };
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', app.url), { requestInit: { headers } }),
  );
  const { tools } = await client.listTools();
  const raw = (name, input = {}): Promise<any> => client.callTool({ name, arguments: input });
  return {
    client,
    errors,
    tools,
    raw,
    async call(name, input = {}) {
      const { isError, content, structuredContent } = await raw(name, input);
      if (isError) throw new Error(`${name} was refused: ${content[0].text}`);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      expect(content[0].text.length).toBeLessThan(25_000);
      TOOLS.find((tool) => tool.name === name).output.parse(structuredContent);
      return structuredContent;
    },
    async refused(name, input = {}) {
      const { isError, content } = await raw(name, input);
      expect(isError).toBe(true);
      return JSON.parse(content[0].text);
    },
  };
}
