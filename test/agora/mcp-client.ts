import { freshAddress } from '#testing';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

/** The official client. Having listed the tools, it checks each result against the tool's output schema. */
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
      return structuredContent;
    },
    async refused(name, input = {}) {
      const { isError, content } = await raw(name, input);
      expect(isError).toBe(true);
      return JSON.parse(content[0].text);
    },
  };
}
