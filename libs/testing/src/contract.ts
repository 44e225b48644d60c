import { inlined } from '#server';
import type { OpenAPIObject, OperationObject, ResponseObject } from '@nestjs/swagger';
import { Ajv } from 'ajv';

interface Reply {
  status: number;
  type: string;
  body: unknown;
}

/** Checks replies against the app's own OpenAPI document. */
export class Contract {
  private readonly ajv = new Ajv({ strict: false, validateFormats: false });
  private readonly whole = new Map<object, object>();
  private readonly paths: [RegExp, Record<string, OperationObject | undefined>][];

  constructor(private readonly document: OpenAPIObject) {
    this.paths = Object.entries(document.paths)
      // A fixed segment wins over a parameter, as in the router.
      .sort(([a], [b]) => a.split('{').length - b.split('{').length)
      .map(([path, operations]) => {
        const pattern = path.replace(/[.?]/g, '\\$&').replace(/\{\w+\}/g, '[^/]*');
        return [new RegExp(`^${pattern}/?$`), operations as Record<string, OperationObject>];
      });
  }

  /** `urls` are the spellings under which the document may list the route. */
  check(method: string, urls: string[], reply: Reply): void {
    const label = `${method.toUpperCase()} ${urls[0]?.slice(0, 200)} answered ${reply.status}`;
    if (reply.status === 500) throw new Error(label);
    const paths = urls.flatMap((url) => [url.replace(/\?.*/s, ''), url.replace(/&.*/s, '')]);
    const operation = this.paths.find(
      ([pattern, by]) => by[method] && paths.some((path) => pattern.test(path)),
    )?.[1][method];
    const documented = operation?.responses[reply.status] as ResponseObject | undefined;
    if (!documented && reply.status < 400) throw new Error(`${label}, which OpenAPI does not list`);
    if (reply.type !== 'application/json') return;

    const schema = (documented?.content?.[reply.type]?.schema ??
      this.document.components?.schemas?.Error) as object;
    if (!this.whole.has(schema)) this.whole.set(schema, inlined(this.document, schema));
    if (!this.ajv.validate(this.whole.get(schema) as object, reply.body)) {
      throw new Error(
        `${label} against OpenAPI: ${this.ajv.errorsText()}\n${JSON.stringify(reply.body).slice(0, 2000)}`,
      );
    }
  }
}
