/** What `scripts/bundle.ts` builds in. */

declare const WORKER_SOURCE: string;

/** The WebAssembly that unpacks the engine, in Base64. */
declare const BROTLI_DECODER: string;

/** The text files of `sessions/`, with what its README says of each. */
declare const SESSIONS: { name: string; text: string; about: string | null }[];
