import { Settings } from '#config';
import { Clock, invalid, Refusal } from '#core';
import { Database, newId, type Transaction } from '#database';
import { firstCharacters } from '#text';
import { unknownField } from '#validation';
import { Injectable } from '@nestjs/common';
import { Semaphore } from 'async-mutex';
import type { FastifyReply } from 'fastify';
import { createHash } from 'node:crypto';
import { House } from '../access/house.js';
import { Seats } from '../common/seats.js';
import { Secrets } from '../common/secrets.js';
import type { Member } from '../identities/caller.js';
import { lockNames } from '../writes/locks.repository.js';
import { Writes } from '../writes/writes.js';
import { filesOff } from './attachments.js';
import { MB } from './file.entity.js';
import { MAX_FILES } from './file.requests.js';
import { type FileView, fileView } from './file.view.js';
import { bytesKeptBy, insertFile } from './files.repository.js';
import { BYTES, mediaTypeOf } from './media-types.js';
import { type Fields, type FilePart, MAX_FIELD_BYTES, readMultipart } from './multipart.js';
import { SecretWatch } from './secret-watch.js';
import { Spool } from './spool.js';

/** A file that has arrived whole, and is not yet stored. */
interface Arrival {
  name: string;
  type: string;
  spool: Spool;
}

export interface Form {
  fields: Fields;
  hasFiles: boolean;
  /** Stores the form's files, all or none. */
  store(member: Member): Promise<FileView[]>;
}

/** The last part of a path, without what could drive a terminal or disguise an extension. */
export function fileNameFrom(sent: string): string {
  const last = sent.toWellFormed().split(/[/\\]/).at(-1) ?? '';
  const name = firstCharacters(last.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '_').trim(), 200);
  return /^\.*$/.test(name) ? 'file' : name;
}

@Injectable()
export class Uploads {
  /** Storing a file holds a connection, so many at once take turns and leave the pool to others. */
  private readonly turns = new Semaphore(2);

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly house: House,
    private readonly seats: Seats,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
  ) {}

  /** The one `file` of a request. */
  async upload(member: Member, reply: FastifyReply): Promise<FileView> {
    if (!this.house.rules.files) throw filesOff();
    // A retry is let through, since its first copy may be what filled the quota.
    if (member.idempotencyKey === undefined) {
      const atLeast = Number(reply.request.headers['content-length'] ?? 0) - MAX_FIELD_BYTES;
      if (atLeast <= this.settings.agora.fileMb * MB) await this.enforceQuota(this.db, member.name, atLeast);
    }
    return this.receive(reply, { field: 'file', most: 1 }, async ({ fields, store }) => {
      const [stray] = Object.keys(fields);
      if (stray === 'file')
        throw invalid('file', 'must be sent with a file name, as curl -F file=@PATH does');
      if (stray !== undefined) throw unknownField(stray, ['file']);
      const [file] = await store(member);
      if (!file) throw invalid('file', 'is required');
      return file;
    });
  }

  /** Reads the multipart form of a route that is `@Streamed()`. Nothing is kept unless `use` stores it.
   * `fields` is filled as they arrive, and so holds the text of a form whose file is refused. */
  async receive<T>(
    reply: FastifyReply,
    { field, most = MAX_FILES, fields: into }: { field: string; most?: number; fields?: Fields },
    use: (form: Form) => Promise<T>,
  ): Promise<T> {
    const signal = this.seats.take(most > 0 ? 'uploads' : 'signed-out forms', reply);
    const maxBytes = most * this.settings.agora.fileMb * MB + MAX_FIELD_BYTES;
    const limits = { maxBytes, tooLarge: this.tooLarge(), signal };
    return this.spooling(async (arrivals) => {
      const fields = await readMultipart(
        reply.request.raw,
        limits,
        async (part) => {
          if (part.field !== field) throw unknownField(part.field ?? '', [field]);
          if (arrivals.length === most) throw invalid(field, `takes at most ${most} at a time`);
          await this.spool(arrivals, part);
        },
        into,
      );
      return use({
        fields,
        hasFiles: arrivals.length > 0,
        store: (member) => this.store(member, arrivals, into !== undefined),
      });
    });
  }

  /** For files that came inside another request. */
  keep(member: Member, files: { name: string; type: string; bytes: Buffer }[]): Promise<FileView[]> {
    return this.spooling(async (arrivals) => {
      for (const file of files) await this.spool(arrivals, { ...file, bytes: [file.bytes] });
      return this.store(member, arrivals);
    });
  }

  private async spooling<T>(work: (arrivals: Arrival[]) => Promise<T>): Promise<T> {
    const arrivals: Arrival[] = [];
    try {
      return await work(arrivals);
    } finally {
      await Promise.all(arrivals.map(({ spool }) => spool.close()));
    }
  }

  private async spool(
    arrivals: Arrival[],
    { name, type, bytes }: Pick<FilePart, 'name' | 'type'> & { bytes: FilePart['bytes'] | Buffer[] },
  ): Promise<void> {
    if (!this.house.rules.files) throw filesOff();
    const spool = await Spool.open();
    arrivals.push({ name: fileNameFrom(name), type, spool });
    for await (const chunk of bytes) {
      if (spool.size + chunk.length > this.settings.agora.fileMb * MB) throw this.tooLarge();
      await spool.add(chunk);
    }
  }

  /** `replaceable`: other files under the same key are a new upload, as when a person mends a refused form. */
  private async store(member: Member, arrivals: Arrival[], replaceable = false): Promise<FileView[]> {
    if (arrivals.length === 0) return [];
    return this.turns.runExclusive(async () => {
      const files: Omit<FileView, 'file_id' | 'deleted'>[] = [];
      for (const arrival of arrivals) files.push(await this.examine(arrival));
      // Its own key, so that a form's files and its post can share the caller's.
      const key =
        member.idempotencyKey === undefined
          ? undefined
          : `${member.idempotencyKey}\nfiles${replaceable ? JSON.stringify(files) : ''}`;
      const written = await this.writes.unheld<{ files: string[] }>(
        { ...member, idempotencyKey: key },
        ['upload', files],
        async (tx) => {
          const adding = files.reduce((sum, { size }) => sum + size, 0);
          await this.enforceQuota(tx, member.name, adding);
          const created_at = this.clock.now();
          const rows = files.map((file) => ({ ...file, file_id: newId('file', created_at), created_at }));
          for (const [at, row] of rows.entries())
            await insertFile(tx, { ...row, owner: member.name }, (arrivals[at] as Arrival).spool.blocks());
          // Counted again under a lock, which is taken last so that it is held only for the commit.
          lockNames(tx, [`files of ${member.name}`]);
          await this.enforceQuota(tx, member.name, 0);
          return { files: rows.map(({ file_id }) => file_id) };
        },
      );
      return files.map((file, at) => fileView({ ...file, file_id: written.ids.files[at] as string }));
    });
  }

  private async examine({ name, type, spool }: Arrival): Promise<Omit<FileView, 'file_id' | 'deleted'>> {
    this.secrets.refuseIn({ file: [name, type] });
    const hash = createHash('sha256');
    const watch = new SecretWatch((file) => this.secrets.refuseIn({ file }));
    let [seen, media_type] = [0, mediaTypeOf(type || BYTES, Buffer.alloc(0))];
    for await (const part of spool.blocks()) {
      if (seen === 0) media_type = mediaTypeOf(type, part);
      hash.update(part);
      watch.add(part, (seen += part.length) === spool.size);
    }
    return { name, size: spool.size, media_type, sha256: hash.digest('hex') };
  }

  private async enforceQuota(sql: Database | Transaction, owner: string, adding: number): Promise<void> {
    const { fileQuotaMb } = this.settings.agora;
    if ((await bytesKeptBy(sql, owner, this.clock.now())) + adding <= fileQuotaMb * MB) return;
    const message = `Your files would exceed ${fileQuotaMb} MB. Free some with DELETE /api/files/ID; GET /api/files lists them.`;
    throw new Refusal(413, 'quota_exceeded', message, { field: 'file' });
  }

  private tooLarge(): Refusal {
    const message = `A file may have ${this.settings.agora.fileMb} MB. Compress or split it, or post a link.`;
    return new Refusal(413, 'too_large', message, { field: 'file' });
  }
}
