import { BLOCK } from './file.entity.js';
import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Holds an upload until it is whole, so that one commit can store it and no connection waits for the client.
 * Its file has no name, so even a crash leaves nothing.
 */
export class Spool {
  size = 0;

  private constructor(private readonly handle: FileHandle) {}

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `stoa-upload-${randomUUID()}`);
    const handle = await open(path, 'wx+', 0o600);
    await unlink(path);
    return new Spool(handle);
  }

  async add(bytes: Buffer): Promise<void> {
    await this.handle.appendFile(bytes);
    this.size += bytes.length;
  }

  /** Each block is good until the next is asked for, since they share one buffer. */
  async *blocks(): AsyncGenerator<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(BLOCK, this.size));
    for (let offset = 0; offset < this.size; offset += BLOCK) {
      const length = Math.min(BLOCK, this.size - offset);
      const { bytesRead } = await this.handle.read(buffer, 0, length, offset);
      if (bytesRead !== length) throw new Error('The temporary file of an upload is short.');
      yield buffer.subarray(0, length);
    }
  }

  async whole(): Promise<Buffer> {
    const whole = Buffer.allocUnsafe(this.size);
    let offset = 0;
    for await (const block of this.blocks()) offset += block.copy(whole, offset);
    return whole;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
