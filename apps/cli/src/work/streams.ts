import { SetupError } from '#core';
import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { type FileHandle, mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Streams {
  /** The command's ends: its input, output and errors. */
  theirs: [FileHandle, FileHandle, FileHandle];
  stdout: Socket;
  stderr: Socket;
  remove(): Promise<void>;
}

/**
 * A file for input, and named pipes for output. Node's own pipes are sockets, which a command cannot open as
 * /dev/stdin or /dev/stderr; and opening a file as /dev/stdout would empty it.
 */
export async function openStreams(input: string): Promise<Streams> {
  const folder = await mkdtemp(join(tmpdir(), 'stoa-streams-'));
  const [inPath, outPath, errorPath] = [join(folder, 'in'), join(folder, 'out'), join(folder, 'errors')];
  try {
    await promisify(execFile)('mkfifo', [outPath, errorPath]);
    await writeFile(inPath, input);
  } catch (cause) {
    await rm(folder, { recursive: true, force: true });
    throw new SetupError(
      `Cannot make pipes in ${tmpdir()}. Install mkfifo, or set TMPDIR to a local folder with room.`,
      { cause },
    );
  }
  // Opened before the writing ends, which would otherwise wait for them. Reading starts after, or it would end at once.
  const [out, errors] = [outPath, errorPath].map((path) =>
    openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
  );
  const theirs = await Promise.all([open(inPath), open(outPath, 'w'), open(errorPath, 'w')]);
  const [stdout, stderr] = [
    new Socket({ fd: out, writable: false }),
    new Socket({ fd: errors, writable: false }),
  ];
  return {
    theirs,
    stdout,
    stderr,
    async remove() {
      for (const stream of [stdout, stderr]) stream.destroy();
      await Promise.all(theirs.map((file) => file.close()));
      await rm(folder, { recursive: true, force: true });
    },
  };
}
