/** Small things that last between visits. The page works without them where the browser refuses. */

interface Preferences {
  history: string[];
  theme: "light" | "dark";
}

export function recall<K extends keyof Preferences>(key: K): Preferences[K] | undefined {
  try {
    return JSON.parse(localStorage.getItem(`ekd.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember<K extends keyof Preferences>(key: K, value: Preferences[K]): void {
  try {
    localStorage.setItem(`ekd.${key}`, JSON.stringify(value));
  } catch {
    // The notebook's own store says when nothing can be kept.
  }
}
