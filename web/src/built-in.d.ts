/** What `scripts/bundle.ts` builds in. */

declare const WORKER_SOURCE: string;

/** The text files of `sessions/`, with what its README says of each. */
declare const SESSIONS: { name: string; text: string; about: string | null }[];
