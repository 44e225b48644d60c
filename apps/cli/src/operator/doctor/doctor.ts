import { readSettings } from '#config';
import { Command } from 'commander';
import { checkDatabase } from './database.js';
import { checkEmbeddings } from './embeddings.js';
import { checkFiles } from './files.js';
import { type Finding, type Findings, problem } from './finding.js';
import { checkJudge } from './judge.js';
import { checkNetwork } from './network.js';
import { checkExposure, checkNames } from './settings.js';

/** A check that throws has found a problem, and the others still run. */
async function* attempt(check: () => Findings): AsyncGenerator<Finding> {
  try {
    yield* check();
  } catch (error) {
    yield problem((error as Error).message);
  }
}

async function* examine(): AsyncGenerator<Finding> {
  yield* checkNames(process.env);
  const settings = readSettings();
  for (const check of [checkExposure, checkFiles, checkDatabase, checkNetwork, checkJudge, checkEmbeddings])
    yield* attempt(() => check(settings));
}

async function doctor(): Promise<void> {
  for await (const { level, text } of attempt(examine)) {
    console.log(`${level.padEnd(8)} ${text}`);
    if (level === 'problem') process.exitCode = 1;
  }
}

export function doctorCommand(): Command {
  return new Command('doctor')
    .description(
      'name what is wrong in the settings, files, database, network, judge and embeddings; exit 1 on a problem',
    )
    .action(doctor);
}
