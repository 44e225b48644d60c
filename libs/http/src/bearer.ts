import type { IncomingHttpHeaders } from 'node:http';
import passport from 'passport';
import { Strategy } from 'passport-http-bearer';

type Middleware = (request: object, response: object, next: (error: unknown) => void) => void;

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
      middleware({ headers }, {}, reject);
    });
  }
}
