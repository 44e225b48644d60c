import type { IncomingHttpHeaders } from 'node:http';
import passport from 'passport';
import { Strategy } from 'passport-http-bearer';

type Middleware = (request: object, response: object, next: (error: unknown) => void) => void;

const SLIPS: [RegExp, string][] = [
  [/^$/, 'holds no token: the variable behind it is probably not set'],
  [/^bearer\b/i, 'says "Bearer" once too often'],
  [
    /^["']?(\$|%\w+%|\{\{|<)/,
    'holds the name of a variable or a placeholder, which was not expanded: set it where the client starts',
  ],
  [/^["']|["']$/, 'has quotes around its token'],
];

/** Names a common slip in a header whose token was refused. It never quotes the header. */
export function slipIn(header: 'Authorization' | 'X-Token', value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  const token = header === 'Authorization' ? value.replace(/^bearer\b\s*/i, '') : value;
  const slip = SLIPS.find(([shape]) => shape.test(token))?.[1];
  return slip && `The ${header} header ${slip}.`;
}

/** Finds who an `Authorization: Bearer` header belongs to. */
export class BearerAuthenticator<User extends object> {
  private readonly passport = new passport.Passport();

  constructor(verify: (token: string) => Promise<User | null> | User | null) {
    this.passport.use(
      new Strategy((token, done) => {
        Promise.resolve(verify(token)).then((user) => done(null, user ?? false), done);
      }),
    );
  }

  /** Null when the header is missing, malformed or wrong. */
  authenticate(headers: IncomingHttpHeaders): Promise<User | null> {
    return new Promise((resolve, reject) => {
      const middleware = this.passport.authenticate(
        'bearer',
        { session: false },
        (error: Error | null, user?: User | false) => (error ? reject(error) : resolve(user || null)),
      ) as Middleware;
      // The strategy would also take a token from a query or a body, so it is shown the headers alone.
      middleware({ headers: { authorization: headers.authorization?.replace(/\s+/g, ' ') } }, {}, reject);
    });
  }
}
