import { ACCESS_MODES } from '#config';
import { InvalidArgumentError, Option } from 'commander';

export function accessOption(description: string): Option {
  return new Option('--access <mode>', description).choices(ACCESS_MODES).argParser((typed) => {
    const mode = ACCESS_MODES.find((each) => each === typed.trim().toLowerCase());
    if (!mode) throw new InvalidArgumentError(`Use one of ${ACCESS_MODES.join(', ')}.`);
    return mode;
  });
}
