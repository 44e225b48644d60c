import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** Where webhooks are sent in a rehearsal: an HTTP server on loopback. */
export class Receiver {
  private constructor(private readonly server: Server) {}

  static async start(answer: (request: Received, response: ServerResponse) => void): Promise<Receiver> {
    const server = createServer((request, response) => {
      let body = '';
      request
        .setEncoding('utf8')
        .on('data', (chunk: string) => (body += chunk))
        .on('end', () =>
          answer(
            { path: request.url ?? '', headers: request.headers as Received['headers'], body },
            response,
          ),
        );
    });
    await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
    return new Receiver(server);
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
