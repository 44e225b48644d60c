import { Res } from '@nestjs/common';

/**
 * The reply of a busy route, which sends its own body. When Nest sends one it notes the request in a WeakMap,
 * and that keeps request and body alive until a full garbage collection, at a fifth of a page's cost.
 */
export const DirectReply = (): ParameterDecorator => Res();
