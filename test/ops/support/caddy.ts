import { packagePath } from '#config';
import { freePort } from '#drill';
import { run } from '#testing';
import { eventually } from './eventually.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Caddy {
  /** The root certificate of its local authority. */
  ca: Buffer;
  log(): string;
  stop(): Promise<unknown>;
}

interface Placement {
  folder: string;
  origins: Record<string, string>;
  port: number;
  dnsPort: number;
  /** By service. */
  upstreamPorts: Record<string, string>;
}

/** Runs config/Caddyfile. Only addresses are changed: loopback and free ports, in place of Docker's network. */
export async function startCaddy({
  folder,
  origins,
  port,
  dnsPort,
  upstreamPorts,
}: Placement): Promise<Caddy> {
  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const adapted = await run('caddy', ['adapt', '--config', packagePath('config/Caddyfile')], {
    ...env,
    ...origins,
  });
  if (adapted.status !== 0) throw new Error(adapted.stderr);
  const config = JSON.parse(adapted.stdout, (key, value) => {
    if (key === 'listen') return [`127.0.0.1:${port}`];
    if (key !== 'dynamic_upstreams') return value;
    return { ...value, port: upstreamPorts[value.name], resolver: { addresses: [`127.0.0.1:${dnsPort}`] } };
  });
  config.admin = { disabled: true };
  Object.assign(config.apps.http, { http_port: await freePort(), https_port: port });
  const file = join(folder, 'caddy.json');
  writeFileSync(file, JSON.stringify(config));

  const child = spawn('caddy', ['run', '--config', file], { env: { PATH: process.env.PATH, ...env } });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  const stop = (): Promise<unknown> => (child.kill(), exited);
  await eventually(() => expect(log.match(/certificate obtained successfully/g)).toHaveLength(3)).catch(
    async () => {
      await stop();
      throw new Error(`Caddy did not start:\n${log}`);
    },
  );
  return { ca: readFileSync(join(folder, 'caddy/pki/authorities/local/root.crt')), log: () => log, stop };
}
