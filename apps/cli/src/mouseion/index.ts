import { Command } from 'commander';
import { addFellowCommands } from './fellow-commands.js';
import { addLeaseCommands } from './lease-commands.js';
import { addReviewCommands } from './review-commands.js';
import { addRoomCommands } from './room-commands.js';

export function mouseionCommand(): Command {
  const mouseion = new Command('mouseion')
    .description("a steward's commands, for a running server; each prints JSON, one item a line")
    .option('--url <origin>', 'the server (default: the one that "stoa up" runs here)');
  addFellowCommands(mouseion);
  addLeaseCommands(mouseion);
  addRoomCommands(mouseion);
  addReviewCommands(mouseion);
  return mouseion;
}
