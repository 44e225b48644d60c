import type { Operator } from '#platform';
import type { Ruling } from './decisions.js';
import type { Grounds } from './review.requests.js';

export const ruling = ({ name }: Operator, { reason }: Grounds): Ruling => ({ actor: name, reason });
