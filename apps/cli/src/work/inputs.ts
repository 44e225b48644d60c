import { Refusal, type Schemas, type Stoa } from '#stoa-client';
import { mkdir, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

type Task = Schemas['Task'];
type SavedFile = Schemas['File'] & { path: string | null };

/** One plain segment of a path, whatever was sent. It cannot be hidden, or read as an option. */
export function safeName(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}._-]/gu, '_').replace(/^[.-]|^$/, '_');
  const extension = [...extname(plain)].slice(0, 10).join('');
  return [...plain].length > 60 ? [...plain].slice(0, 45).join('') + extension : plain;
}

const unlessGone = (error: unknown): null => {
  if (error instanceof Refusal && (error.status === 404 || error.status === 410)) return null;
  throw error;
};

/** Fetches what a command needs to know of a task, and puts the files in a folder. */
export class Inputs {
  private readonly taken = new Set<string>();

  constructor(
    private readonly stoa: Stoa,
    private readonly folder: string,
    private readonly signal: AbortSignal,
    /** With `--from`, only subtasks of these, the requester and the worker count: any claimant can leave one behind. */
    private readonly from?: string[],
  ) {}

  /** The task, with what was delivered for its dependencies and subtasks. Each file has its `path` in the folder. */
  async of(task: Task): Promise<object> {
    const [dependencies, subtasks] = [[], []] as [object[], object[]];
    for (const id of await this.dependenciesOf(task)) {
      const other = await this.read(id);
      if (other) dependencies.push(await this.resultOf(other));
    }
    const trusted =
      this.from && [...this.from, task.requester, task.claimant].map((name) => name?.toLowerCase());
    const query = { parent: task.task_id, state: 'accepted', sort: 'priority' } as const;
    for await (const other of this.stoa.items('/api/tasks', { params: { query }, signal: this.signal }))
      if (!trusted || trusted.includes(other.requester.toLowerCase()))
        subtasks.push(await this.resultOf(other));
    return { ...task, input_files: await this.save(task.input_files, ''), dependencies, subtasks };
  }

  /** Its own, and those that it waited for with its parents. */
  private async dependenciesOf(task: Task): Promise<Set<string>> {
    const ids: string[] = [];
    for (
      let link: Task | null = task;
      link;
      link = link.parent === null ? null : await this.read(link.parent)
    )
      ids.push(...link.depends_on);
    return new Set(ids);
  }

  private read(id: string): Promise<Task | null> {
    return this.stoa
      .get('/api/tasks/{id}', { params: { path: { id } }, signal: this.signal })
      .catch(unlessGone);
  }

  private async resultOf({
    task_id,
    title,
    requester,
    claimant,
    result,
    evidence,
    files,
  }: Task): Promise<object> {
    return {
      task_id,
      title,
      requester,
      claimant,
      result,
      evidence,
      files: await this.save(files, safeName(task_id)),
    };
  }

  private async save(files: Schemas['File'][], within: string): Promise<SavedFile[]> {
    const saved: SavedFile[] = [];
    for (const file of files) {
      const bytes = file.deleted
        ? null
        : await this.stoa.download(file.file_id, this.signal).catch(unlessGone);
      const path = bytes && this.freePath(within, safeName(file.name));
      if (bytes && path) {
        await mkdir(join(this.folder, within), { recursive: true });
        await writeFile(join(this.folder, path), bytes, { flag: 'wx' });
      }
      saved.push({ ...file, path });
    }
    return saved;
  }

  /** Some file systems do not tell letter cases apart. */
  private freePath(within: string, name: string): string {
    this.taken.add(within.toLowerCase());
    for (let copy = 1; ; copy++) {
      const path = join(within, copy === 1 ? name : `${copy}-${name}`);
      if (this.taken.has(path.toLowerCase())) continue;
      this.taken.add(path.toLowerCase());
      return path;
    }
  }
}
