import { BulkReads } from './bulk-reads.js';
import { Unsent } from './unsent.js';
import { EventEmitter } from 'node:events';

describe('bulk reads', () => {
  it("serve a newcomer before a greedy source's second, and go on after a failure", async () => {
    const reads = new BulkReads();
    const order = [];
    const take = (source) => reads.take(source, async () => order.push(source));
    const failed = expect(reads.take('greedy', () => Promise.reject(new Error('No')))).rejects.toThrow('No');
    await Promise.all([take('greedy'), take('greedy'), take('modest'), failed]);
    expect(order).toEqual(['modest', 'greedy', 'greedy']);
  });

  it('refuse a source that has 256 waiting, and nobody else', async () => {
    const reads = new BulkReads();
    const take = (source) => reads.take(source, async () => 'read');
    const taken = Array.from({ length: 257 }, () => take('greedy'));
    await expect(take('greedy')).rejects.toMatchObject({ status: 429 });
    expect(await take('modest')).toBe('read');
    await Promise.all(taken);
  });
});

describe('unsent bytes', () => {
  function waiting(unsent, source, bytes) {
    const socket = Object.assign(new EventEmitter(), {
      destroyed: false,
      destroy: () => (socket.destroyed = true),
    });
    const reply = Object.assign(new EventEmitter(), { req: { socket } });
    unsent.note(source, reply, bytes);
    return reply;
  }
  const dropped = (replies) => replies.map(({ req }) => req.socket.destroyed);

  it("cost a source its oldest connection past the source's limit", () => {
    const unsent = new Unsent({ perSource: 100, inAll: 1000 });
    const replies = ['b', 'a', 'a', 'a'].map((source) => waiting(unsent, source, 40));
    expect(dropped(replies)).toEqual([false, true, false, false]);
  });

  it("cost the source that has most past the process's limit", () => {
    const unsent = new Unsent({ perSource: 100, inAll: 100 });
    const replies = [waiting(unsent, 'a', 20), waiting(unsent, 'b', 70), waiting(unsent, 'c', 20)];
    expect(dropped(replies)).toEqual([false, true, false]);
  });

  it('are released when the reply or its connection closes', () => {
    const unsent = new Unsent();
    const [first, second] = [waiting(unsent, 'a', 10), waiting(unsent, 'a', 5)];
    first.emit('close');
    expect(unsent.total).toBe(5);
    second.req.socket.emit('close');
    expect(unsent.total).toBe(0);
  });
});
