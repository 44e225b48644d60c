import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the ports that the system hands out, to `listen(0)` and to outgoing connections. */
const RANGE = [20_000, 32_000] as const;

/**
 * A loopback port for a program that cannot be told to pick its own, or that restarts. Until this process ends it holds
 * the UDP port of that number, which keeps callers in other processes from being given the same.
 */
export async function freePort(): Promise<number> {
  const port = randomInt(...RANGE);
  const claim = createSocket('udp4').unref();
  try {
    await once(claim.bind(port, '127.0.0.1'), 'listening');
    const probe = createServer().listen(port, '127.0.0.1');
    await once(probe, 'listening');
    await once(probe.close(), 'close');
    return port;
  } catch (error) {
    claim.close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return freePort();
  }
}
