import type { Bytes } from "./protocol.ts";

export function fromBase64(encoded: string): Bytes {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
