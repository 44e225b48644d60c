import type { Command } from 'commander';
import { backupCommand } from './backup.js';
import { doctorCommand } from './doctor/doctor.js';
import { initCommand } from './init.js';
import { probeCommand } from './probe.js';
import { restoreCommand } from './restore.js';

export function operatorCommands(): Command[] {
  return [initCommand(), doctorCommand(), probeCommand(), backupCommand(), restoreCommand()];
}
