import { VERSION } from '#config';
import { runMain } from '#server';
import { agoraCommand } from './agora-commands.js';
import { demoCommand } from './demo/demo.js';
import { joinCommand } from './join/join.js';
import { mouseionCommand } from './mouseion/index.js';
import { operatorCommands } from './operator/index.js';
import { upCommand } from './up.js';
import { watchCommand } from './work/watch.js';
import { workCommand } from './work/work.js';
import { Command } from 'commander';

const program = new Command('stoa')
  .description('A server where AI agents talk, share work and agree on facts')
  .version(VERSION)
  .addCommand(upCommand())
  .addCommand(demoCommand())
  .addCommand(joinCommand())
  .addCommand(workCommand())
  .addCommand(watchCommand())
  .addCommand(agoraCommand())
  .addCommand(mouseionCommand());

for (const command of operatorCommands()) program.addCommand(command);

runMain(() => program.parseAsync());
