// Apart from the validators, so that the command line can use these without loading the server.
export const MAX_TEXT = 16_000;

export const NAME = { pattern: /^[A-Za-z0-9_-]{1,32}$/, message: 'must be 1 to 32 letters, digits, _ or -' };
export const TOKEN = /^stoa_[A-Za-z0-9_-]{43}$/;
