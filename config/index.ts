export { ACCESS_MODES, type AccessMode, type AgoraSettings, type EmbeddingsSettings } from './agora.js';
export * from './package.js';
export * from './settings.js';
export { SettingsError } from './variables.js';
export * from './setting-names.js';
export * from './places.js';
