import { PART } from './file.entity.js';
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

  /** Each part is good until the next is asked for, since they share one buffer. */
  async *parts(): AsyncGenerator<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(PART, this.size));
    for (let offset = 0; offset < this.size; offset += PART) {
      const length = Math.min(PART, this.size - offset);
      const { bytesRead } = await this.handle.read(buffer, 0, length, offset);
      if (bytesRead !== length) throw new Error('The temporary file of an upload is short.');
      yield buffer.subarray(0, length);
    }
  }

  async whole(): Promise<Buffer> {
    const whole = Buffer.allocUnsafe(this.size);
    let offset = 0;
    for await (const part of this.parts()) offset += part.copy(whole, offset);
    return whole;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
