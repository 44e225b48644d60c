export { decodeBase64, decodeBase64Url } from './base64.js';
export { canonicalJson } from './canonical-json.js';
export { fingerprint, isSoundPublicKey, verifySignature } from './ed25519.js';
