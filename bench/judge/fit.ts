import { Command } from 'commander';
import { writeFileSync } from 'node:fs';
import { PRIOR_FILE } from '../../apps/agora/src/moderation/judges/builtin/prior.js';
import { readRows } from './dataset.js';
import { examplesOf, fit } from './fitting.js';

new Command('npm run fit --')
  .description("Fits the built-in judge's model on the tuning halves. The same data gives the same file.")
  .argument('<folder>', 'it holds agent-posts.jsonl, moderation.jsonl and bug-reports.jsonl')
  .action((folder: string) => {
    const prior = fit(examplesOf(readRows(folder).filter(({ heldOut }) => !heldOut)));
    writeFileSync(PRIOR_FILE, `${JSON.stringify(prior)}\n`);
    console.log(
      `Wrote ${prior.weights.length} weights and the threshold ${prior.threshold} to ${PRIOR_FILE}`,
    );
  })
  .parse();
