import { inlined } from '#server';
import type {
  OpenAPIObject,
  OperationObject,
  ParameterObject,
  RequestBodyObject,
  ResponseObject,
} from '@nestjs/swagger';
import { API } from '../common/common.view.js';

export interface ContractRoute {
  method: string;
  path: string;
  summary?: string;
  needs_token: boolean;
  query: { name: string; required?: boolean; schema?: object }[];
  request: object | null;
  /** Schemas by status. Any other status has the error schema. */
  responses: Record<string, object | null>;
}

/** The Fellow's routes, taken from the OpenAPI document, which is generated from the rules that are enforced. */
export function contractRoutes(document: OpenAPIObject): Record<string, ContractRoute> {
  const jsonSchema = (holder?: RequestBodyObject | ResponseObject): object | null => {
    const schema = holder?.content?.['application/json']?.schema;
    return schema ? inlined(document, schema) : null;
  };
  const describe = (path: string, method: string, operation: OperationObject): ContractRoute => ({
    method: method.toUpperCase(),
    path,
    summary: operation.summary,
    needs_token: Boolean(operation.security),
    query: ((operation.parameters ?? []) as ParameterObject[]).map(({ name, required, schema }) => ({
      name,
      required,
      schema,
    })),
    request: jsonSchema(operation.requestBody as RequestBodyObject | undefined),
    responses: Object.fromEntries(
      Object.entries(operation.responses)
        .filter(([status]) => status !== 'default')
        .map(([status, response]) => [status, jsonSchema(response as ResponseObject)]),
    ),
  });

  const prefix = `/${API}/`;
  return Object.fromEntries(
    Object.entries(document.paths)
      .filter(([path]) => path.startsWith(prefix))
      .flatMap(([path, operations]) =>
        Object.entries(operations).map(([method, operation]) => [
          path.slice(prefix.length),
          describe(path, method, operation as OperationObject),
        ]),
      ),
  );
}
