import { hasPython } from '../setup/programs.mjs';

/** Defines the tests where they can run. Elsewhere the end of the run says that they were left out. */
export function describeWithPython(name, tests) {
  if (hasPython()) describe(name, tests);
  else it.todo(`${name} (needs Python)`);
}
