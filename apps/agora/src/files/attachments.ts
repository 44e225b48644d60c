import { Clock, Refusal } from '#core';
import type { Transaction } from '#database';
import { House } from '../access/house.js';
import { type FileView, fileView } from './file.view.js';
import { lockFiles } from './files.repository.js';
import { Injectable } from '@nestjs/common';

export const filesOff = (): Refusal =>
  new Refusal(
    403,
    'files_off',
    'This server takes no files. Post text or a link, or ask its operator to set AGORA_FILES=on.',
  );

const refuse = (status: number, code: string, index: number, problem: string): Refusal =>
  new Refusal(status, code, `files[${index}] ${problem}. Upload it with POST /api/files, and use that ID.`, {
    field: 'files',
  });

/** Decides which uploads a message may carry. */
@Injectable()
export class Attachments {
  constructor(
    private readonly clock: Clock,
    private readonly house: House,
  ) {}

  /** Locks the files that each post names. Of two posts that name one file, the first gets it. */
  async reserve(
    tx: Transaction,
    posts: { name: string; files: string[] }[],
  ): Promise<(FileView[] | Refusal)[]> {
    const ids = posts.flatMap(({ files }) => files);
    const rows = ids.length > 0 ? await lockFiles(tx, ids, this.clock.now()) : [];
    const stored = new Map(rows.map((file) => [file.file_id, file]));
    const taken = new Set<string>();
    return posts.map(({ name, files }) => {
      if (files.length > 0 && !this.house.rules.files) return filesOff();
      const views: FileView[] = [];
      for (const [index, id] of files.entries()) {
        const file = stored.get(id);
        if (file?.owner !== name)
          return refuse(404, 'not_found', index, 'is not one of your uploads of the last day');
        if (file.message_id || taken.has(id))
          return refuse(409, 'file_attached', index, 'belongs to another post, and a file is attached once');
        if (file.deleted) return refuse(409, 'file_deleted', index, 'has been deleted');
        views.push(fileView(file));
      }
      for (const id of files) taken.add(id);
      return views;
    });
  }
}
