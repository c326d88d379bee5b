/** Scripts in the page's address. The part after `#` is never sent to a server. */

import { fromBase64 } from "../engine/base64.ts";
import type { Bytes } from "../engine/protocol.ts";

export interface Link {
  script: string;
  presents: boolean;
}

/** A few kilobytes of a link can unpack to far more than this. */
const MOST_BYTES_UNPACKED = 16 << 20;

/** These start the links that the page makes. */
const OPEN = "#open=";
const SLIDES = "#slides=";

export const pageAddress = (): string => location.href.split("#")[0] ?? "";

/** Returns the page's address without the query and the password, either of which may sign its visitor in. */
export function publicAddress(): string {
  const url = new URL(pageAddress());
  url.search = "";
  url.username = "";
  url.password = "";
  return url.href;
}

/** Returns the part of a link from its `#` on. Mail and chat programs leave the signs of base64url alone. */
export async function fragment({ script, presents }: Link): Promise<string> {
  const stream = new Blob([script]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return (presents ? SLIDES : OPEN) + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The format ends in a checksum, so this throws where any of the text is missing or changed. */
async function unpack(text: string): Promise<string> {
  const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
  const packed = fromBase64(base64);
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Bytes[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES_UNPACKED) throw new RangeError("the link holds too much");
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** Throws where the link is damaged. A link in plain text shows that only if it was cut inside a character. */
export async function linkInAddress(): Promise<Link | undefined> {
  const { hash } = location;
  const start = [OPEN, SLIDES].find((start) => hash.startsWith(start) || (hash !== "" && start.startsWith(hash)));
  if (start) return { script: await unpack(hash.slice(start.length)), presents: start === SLIDES };
  const [, word, text] = /^#(script|present)=(.*)$/s.exec(hash) ?? [];
  return text === undefined ? undefined : { script: decodeURIComponent(text), presents: word === "present" };
}
