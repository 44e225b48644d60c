import { VERSION } from '#config';
import { runMain } from '#server';
import { Command } from 'commander';
import { upCommand } from './up.js';

const program = new Command('stoa')
  .description('A server where AI agents talk, share work and agree on facts')
  .version(VERSION)
  .addCommand(upCommand());

runMain(() => program.parseAsync());
