/** Joins the page, its worker, the engine, the fonts and the lessons into `dist/index.html`. */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { fontFaces } from "./fonts.ts";
import { licences } from "./licences.ts";

const SESSIONS = "../sessions";

function sessions(): object[] {
  const readme = readFileSync(`${SESSIONS}/README.md`, "utf8");
  const abouts = new Map([...readme.matchAll(/^\| `(.+?)` \| (.+?) \|$/gm)].map(([, name, about]) => [name, about]));
  const paths = readdirSync(SESSIONS, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const names = paths.filter((path) => statSync(`${SESSIONS}/${path}`).isFile() && !/\.(ekds|md)$/.test(path));
  // The README's order, and then any that it lacks.
  const ordered = new Set([...abouts.keys(), ...names.sort()].filter((name) => name && names.includes(name)));
  return [...ordered].map((name) => ({
    name,
    text: readFileSync(`${SESSIONS}/${name}`, "utf8"),
    about: abouts.get(name)?.replaceAll("`", "") ?? null,
  }));
}

async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  const target = ["chrome111", "firefox121", "safari16.4"];
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target,
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

const decoder = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")), "base64");
const worker = await bundled("src/engine/worker.ts", { define: { BROTLI_DECODER: JSON.stringify(decoder) } });
const define = { WORKER_SOURCE: JSON.stringify(worker), SESSIONS: JSON.stringify(sessions()) };
// esbuild escapes `</script`. After `<!--`, a browser could still miss the script's end.
const script = (await bundled("src/main.ts", { define })).replaceAll("<!--", "\\x3C!--");
const style = (await fontFaces()) + (await bundled("src/styles/index.css"));
// Brotli saves several times the size of its decoder, against the gzip that every browser can unpack.
const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
const engine = brotliCompressSync(readFileSync("generated/ekd_web_bg.wasm"), { params }).toString("base64");

const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "font-src data:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const scripts = `<script id="engine" type="application/x-brotli">${engine}</script>\n<script>${script}</script>`;
const page = readFileSync("src/index.html", "utf8")
  .replace("@policy@", () => policy.join("; "))
  .replace("<!-- @style@ -->", () => `<style>${style}</style>`)
  .replace("<!-- @scripts@ -->", () => `${scripts}\n<!--\n${licences().replace(/-{2,}/g, "-")}\n-->`);

mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
console.log(`web/dist/index.html: ${megabytes(Buffer.byteLength(page))}, ${megabytes(gzipSync(page).length)} gzipped`);
