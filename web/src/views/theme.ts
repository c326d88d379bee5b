/** Light or dark: as the system has it, unless the visitor has chosen. */

import { recall, remember } from "../notebook/preferences.ts";
import { iconButton } from "./dom.ts";

export function themeButton(): HTMLElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const follow = () => {
    dataset.theme = recall("theme") ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", follow);
  follow();
  return iconButton("theme", "Switch between light and dark", () => {
    const theme = dataset.theme === "dark" ? "light" : "dark";
    dataset.theme = theme;
    remember("theme", theme);
  });
}
