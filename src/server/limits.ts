// Each limit is well above what a party of 50 phones brings, even if they all share one address.

export const MAX_JSON_BYTES = 16 * 1024;
export const RATE_WINDOW_MS = 10_000;
export const MAX_REQUESTS_A_WINDOW = 1500;
export const MAX_STREAMS = 200;
/** Request bodies that are arriving or being worked on, which bounds the memory that they hold. */
export const MAX_BODIES = 64;
/** A body still arriving after this long loses its place, if another needs it. */
export const STALLED_MS = 2000;
export const MAX_CONNECTIONS = 800;
/** To send a whole request, body included. */
export const REQUEST_MS = 15_000;
/** A connection that neither sends nor takes a byte for this long is closed. */
export const SILENCE_MS = 30_000;
