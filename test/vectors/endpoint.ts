import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const MEANINGS = [/car|automobile/gi, /doctor|physician/gi, /sofa|couch/gi, /sea|ocean/gi];

/** A stand-in for an OpenAI-compatible `/embeddings`, with one dimension for each pair of synonyms. */
export function useEndpoint() {
  const endpoint = {
    url: '',
    mood: 'up' as 'up' | 'down' | 'silent',
    padding: 0,
    requests: [] as { path: string; key: string; model: string; input: string[] }[],
  };
  const vectorOf = (text) => [
    ...MEANINGS.map((words) => text.match(words)?.length ?? 0),
    0.1,
    ...Array(endpoint.padding).fill(0),
  ];
  const server = createServer(async (request, response) => {
    const body: any = await json(request);
    endpoint.requests.push({ path: request.url, key: request.headers.authorization, ...body });
    if (endpoint.mood === 'silent') return;
    if (endpoint.mood === 'down') return void response.writeHead(503).end();
    if (body.input.some((text) => text.includes('indigestible'))) return void response.writeHead(400).end();
    const data = body.input.map((text, index) => ({ index, embedding: vectorOf(text) }));
    response.end(JSON.stringify({ data: data.reverse() }));
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    endpoint.url = `http://127.0.0.1:${(server.address() as any).port}/v1`;
  });
  afterAll(() => void server.close().closeAllConnections());
  return endpoint;
}
