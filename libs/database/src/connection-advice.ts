import { SetupError } from '#core';
import { isUnavailable, sqlState, whyUnwritable } from './failures.js';

const TRUST = "Add sslrootcert=PATH to DATABASE_URL, with the path of the authority's PEM certificate.";

/** By the error's code and message. The first that matches counts. */
const ADVICE: [RegExp, string][] = [
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    `Stoa checks the server's certificate in every sslmode. ${TRUST}`,
  ],
  [/ERR_TLS_CERT_ALTNAME_INVALID/, 'Use the host name that is in the certificate.'],
  [/CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "Renew the server's certificate, or correct this machine's clock."],
  [/does not support SSL/, 'Turn TLS on at the server, or on a trusted network use sslmode=disable.'],
  [/^E(NOENT|ACCES|ISDIR)/, 'sslrootcert, sslcert and sslkey must name files that this process can read.'],
  [
    /pg_hba\.conf|(SSL|TLS) required/,
    'Add sslmode=verify-full if the server wants TLS, or allow this host in its pg_hba.conf.',
  ],
  [
    /^28|password|authentication/,
    'Check the user and the password, in which / ? # and % must be percent-encoded.',
  ],
  [/^3D000|no such database/, 'Create that database, or correct its name.'],
  [/^42501/, 'Grant the user CONNECT on the database.'],
  [/^53300/, 'Raise max_connections, or stop other clients.'],
  [/Invalid URL/, 'Percent-encode / ? # and % in the password.'],
];

export function cannotConnect(error: unknown): SetupError {
  const { message, code = '' } = error as NodeJS.ErrnoException;
  const advice =
    ADVICE.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ??
    'Check its host and port, and that the server is running.';
  const cause = (message || code).replace(/[.:\s]+$/, '');
  return new SetupError(`Cannot connect to the database in DATABASE_URL: ${cause}. ${advice}`);
}

const AT_START: Record<string, string> = {
  42501:
    "Make the user in DATABASE_URL the database's owner, or GRANT CREATE ON DATABASE to it. " +
    'It must also own the schemas and tables that Stoa has already made.',
  25006: 'Point DATABASE_URL at the primary, and check default_transaction_read_only.',
  53100: 'Make room on its disk.',
};

/** A refusal that the operator can mend becomes a sentence. Any other error is given back. */
export function explainAtStart(error: unknown): unknown {
  const advice =
    AT_START[sqlState(error) ?? ''] ?? (isUnavailable(error) && 'Check the server, and try again.');
  if (!advice) return error;
  const cause = whyUnwritable(error) ?? `refused Stoa: ${(error as Error).message}`;
  return new SetupError(`The database ${cause}. ${advice}`);
}
