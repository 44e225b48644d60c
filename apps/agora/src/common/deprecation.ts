/** The value of the Deprecation header (RFC 9745) on the transition routes: 25 December 2026. */
export const DEPRECATED_SINCE = '@1798156800';
