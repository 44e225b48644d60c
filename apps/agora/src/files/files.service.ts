import { Clock, HOUR, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { Audit, Cursors, Jobs, type Operator, type Page, type PageQuery } from '#platform';
import type { Audience } from '../access/audience.js';
import { found, notFound } from '../common/refusals.js';
import { Seats } from '../common/seats.js';
import type { Member } from '../identities/caller.js';
import { updateFiles } from '../messages/changes.repository.js';
import { findMessage, lockAnyMessage } from '../messages/messages.repository.js';
import { Visibility } from '../messages/visibility.js';
import { Writes } from '../writes/writes.js';
import { PART, type StoredFile } from './file.entity.js';
import { type FileText, type FileView, fileView } from './file.view.js';
import {
  deleteFilesOf,
  deleteUnattached,
  emptyFile,
  findFile,
  findKept,
  findPart,
  lockFiles,
} from './files.repository.js';
import { isShownImage, servedType } from './media-types.js';
import { Injectable } from '@nestjs/common';
import { Semaphore } from 'async-mutex';
import type { FastifyReply } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';

const TEXT_WINDOW = 16_000;

const gone = (): Refusal =>
  new Refusal(410, 'file_deleted', 'This file has been deleted. Ask its uploader to send it again.');

/** RFC 6266: a plain name for old clients, and the real one. */
function disposition(kind: string, name: string): string {
  const plain = name.replace(/[^ -~]|["%]/g, '_');
  if (plain === name) return `${kind}; filename="${name}"`;
  const escaped = encodeURIComponent(name).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  return `${kind}; filename="${plain}"; filename*=UTF-8''${escaped}`;
}

@Injectable()
export class FilesService {
  /** Many downloads take turns at the database, and leave the pool to others. */
  private readonly turns = new Semaphore(2);

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly audit: Audit,
    private readonly seats: Seats,
    private readonly writes: Writes,
    visibility: Visibility,
    jobs: Jobs,
  ) {
    visibility.register({ erased: (tx, { message_id }) => deleteFilesOf(tx, message_id) });
    jobs.register({
      name: 'purge-unattached-files',
      every: HOUR,
      async run(stopping) {
        while (!stopping.aborted && (await deleteUnattached(db, clock.now())));
      },
    });
  }

  list({ name }: Member, query: PageQuery): Promise<Page<FileView>> {
    return this.cursors.page(query, {
      scope: 'files',
      fetch: (after: [string] | null, limit) =>
        findKept(this.db, name, { before: after?.[0], limit, now: this.clock.now() }),
      position: ({ file_id }): [string] => [file_id],
      shape: fileView,
    });
  }

  /** A file is as readable as its message. Until it has one, it is its uploader's alone. */
  async get(id: string, audience: Audience): Promise<StoredFile> {
    const file = found(await findFile(this.db, id, this.clock.now()), 'file');
    const mayRead = file.message_id
      ? await findMessage(this.db, audience, file.message_id, { own: true })
      : audience.reach === 'all' || audience.name === file.owner;
    if (!mayRead) throw notFound('file');
    return file;
  }

  /** With `showImages`, a PNG, JPEG, GIF or WebP opens in the browser. All else is always a download. */
  async send(id: string, audience: Audience, reply: FastifyReply, showImages = false): Promise<void> {
    const file = await this.get(id, audience);
    if (file.deleted) throw gone();
    const signal = this.seats.take('downloads', reply);
    const kind = showImages && isShownImage(file.media_type) ? 'inline' : 'attachment';
    const parts = reply.request.method === 'HEAD' ? [] : this.parts(file);
    await reply
      .headers({
        'content-type': servedType(file.media_type),
        'content-length': file.size,
        'content-disposition': disposition(kind, file.name),
        'content-security-policy': "sandbox; default-src 'none'",
        'cache-control': 'no-store',
      })
      .send(Readable.from(parts, { objectMode: false, signal }));
  }

  /** A stretch of a text file that ends with a whole character. */
  async text(id: string, audience: Audience, start = 0): Promise<FileText> {
    const file = await this.get(id, audience);
    if (file.deleted) throw gone();
    // One byte more, to see whether a character goes on.
    const upTo = { ...file, size: Math.min(file.size, start + TEXT_WINDOW + 1) };
    const bytes = (await buffer(this.parts(upTo, Math.floor(start / PART)))).subarray(start % PART);
    let end = Math.min(bytes.length, TEXT_WINDOW);
    while (end > TEXT_WINDOW - 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
    const shown = bytes.subarray(0, end);
    if (!isUtf8(shown) || shown.includes(0)) {
      const message =
        'This is not UTF-8 text, or start is not a next_start. Download it with GET /api/files/ID.';
      throw new Refusal(409, 'not_text', message);
    }
    return {
      ...fileView(file),
      text: shown.toString(),
      next_start: start + end < file.size ? start + end : null,
    };
  }

  /** Reads a part when the last has been taken, so a slow reader holds no connection. The caller has checked access. */
  async *parts({ file_id, size }: Pick<FileView, 'file_id' | 'size'>, first = 0): AsyncGenerator<Buffer> {
    for (let part = first; part * PART < size; part++) {
      const bytes = await this.turns.runExclusive(() => findPart(this.db, file_id, part));
      if (!bytes) throw gone();
      yield bytes;
    }
  }

  /** An uploader may delete its file even after it has left the room. */
  async delete(member: Member, id: string): Promise<FileView> {
    const file = found(await findFile(this.db, id, this.clock.now()), 'file');
    if (file.owner !== member.name) {
      await this.get(id, member);
      throw new Refusal(
        403,
        'not_uploader',
        `Only ${file.owner} or an operator may delete this file. Ask them.`,
      );
    }
    await this.writes.unheld(member, ['delete file', id], async (tx) => void (await this.empty(tx, file)));
    return fileView({ ...file, deleted: true });
  }

  async deleteAsOperator(operator: Operator, id: string): Promise<FileView> {
    const file = found(await findFile(this.db, id, this.clock.now()), 'file');
    await this.writes.run(async (tx) => {
      if (!(await this.empty(tx, file))) return;
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'deleted',
        target_type: 'file',
        target_id: id,
        details: { owner: file.owner, size: file.size },
      });
    });
    return fileView({ ...file, deleted: true });
  }

  /** Gives whether it still had its bytes. */
  private async empty(tx: Transaction, seen: StoredFile): Promise<boolean> {
    // Topics are locked before files. Only a file that was attached a moment ago takes them the other way round.
    if (seen.message_id) await lockAnyMessage(tx, seen.message_id);
    const [file] = await lockFiles(tx, [seen.file_id], this.clock.now());
    if (!file || file.deleted) return false;
    emptyFile(tx, file.file_id);
    const message = file.message_id && (await lockAnyMessage(tx, file.message_id));
    if (message && message.files) {
      const mark = (each: FileView): FileView =>
        each.file_id === file.file_id ? { ...each, deleted: true } : each;
      updateFiles(tx, message.seq, message.files.map(mark));
    }
    return true;
  }
}
