/** Scripts in the page's address. The part after `#` is never sent to a server. */

export interface Link {
  script: string;
  presents: boolean;
}

export const pageAddress = (): string => location.href.split("#")[0] ?? "";

export function address({ script, presents }: Link): string {
  // Mail and chat programs take these for the end of a link.
  const encode = (sign: string) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const text = encodeURIComponent(script).replace(/[!'()*]/g, encode);
  return `${pageAddress()}#${presents ? "present" : "script"}=${text}`;
}

/** Throws a `URIError` where the link was cut inside a character, or was never encoded. */
export function linkInAddress(): Link | undefined {
  const [, word, text] = /^#(script|present)=(.*)$/s.exec(location.hash) ?? [];
  return text === undefined ? undefined : { script: decodeURIComponent(text), presents: word === "present" };
}
