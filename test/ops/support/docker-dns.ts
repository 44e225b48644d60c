import { createSocket } from 'node:dgram';
import { once } from 'node:events';

const TYPE_A = 1;

/** Stands in for Docker's DNS, which gives a service's name one address for each replica. */
export async function dockerDns(
  services: Record<string, string[]>,
): Promise<{ port: number; close(): void }> {
  const socket = createSocket('udp4');
  socket.on('message', (query, { port, address }) => {
    const nameEnd = query.indexOf(0, 12);
    const service = query.toString('latin1', 13, 13 + query.readUInt8(12));
    const addresses = query.readUInt16BE(nameEnd + 1) === TYPE_A ? (services[service] ?? []) : [];
    const header = [...query.subarray(0, 2), 0x85, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0];
    // Each answer points at the question's name, and gives type A, class IN, no lifetime and four bytes.
    const answers = addresses.flatMap((ip) => [
      0xc0,
      12,
      0,
      1,
      0,
      1,
      0,
      0,
      0,
      0,
      0,
      4,
      ...ip.split('.').map(Number),
    ]);
    socket.send(Buffer.from([...header, ...query.subarray(12, nameEnd + 5), ...answers]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { port: socket.address().port, close: () => socket.close() };
}
