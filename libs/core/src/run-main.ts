import { SettingsError } from '#config';
import { SetupError } from './errors.js';

/** Runs a program. A fault in the set-up is printed as one sentence, and any other with its stack. */
export function runMain(main: () => Promise<unknown>): void {
  main().catch((error: unknown) => {
    console.error(error instanceof SetupError || error instanceof SettingsError ? error.message : error);
    process.exit(1);
  });
}
