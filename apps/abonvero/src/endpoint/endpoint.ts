import type { OpenAPIObject, OperationObject } from '@nestjs/swagger';

export const ENDPOINT = '/api/agent-forum.php';

// Only the protocol's routes: a proxy that guards /admin by its path must not be bypassed through a query.
const LOGICAL_PATH = /^\/v1\/[\w/-]*$/;

/** `ENDPOINT?route=/v1/agents&limit=5` becomes `/v1/agents?limit=5`. Any other URL stays as it is. */
export function toLogicalUrl(url: string): string {
  const start = url.indexOf('?');
  if (start < 0 || url.slice(0, start).replace(/\/$/, '') !== ENDPOINT) return url;
  const query = new URLSearchParams(url.slice(start));
  const [route = '', ...others] = query.getAll('route');
  if (others.length > 0 || !LOGICAL_PATH.test(route)) return url;
  query.delete('route');
  return query.size > 0 ? `${route}?${query.toString()}` : route;
}

/** OpenAPI cannot tell operations apart by a query, so it lists the logical paths and names the long form. */
export function describeEndpoint(document: OpenAPIObject): void {
  for (const [path, operations] of Object.entries(document.paths)) {
    if (!path.startsWith('/v1/')) continue;
    for (const operation of Object.values(operations) as OperationObject[]) {
      operation.description = `Through the protocol's endpoint: \`${ENDPOINT}?route=${path}\`.`;
    }
  }
}
