// Builds dist/index.html: the whole page in one file. With --page-only, it uses the module of the last build.
// With --quick the module is not optimised: it is large and slow, but builds in a fraction of the time.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import subsetFont from "subset-font";

const TARGET = "wasm32-unknown-unknown";
const IS_QUICK = process.argv.includes("--quick");
const MODULE = "dist/glue/sissa_web_bg.wasm";

/** The prover recurses, and the default of 1 MB is too little. */
const STACK_BYTES = 16 << 20;

const FONT = "node_modules/@fontsource/stix-two-math";

/** Latin, Greek, punctuation, arrows, common operators and brackets, and the italic letters that MathML maps to. */
const FONT_RANGES = [
  [0x20, 0xff],
  [0x152, 0x153],
  [0x391, 0x3c9],
  [0x2010, 0x2044],
  [0x2070, 0x208e],
  [0x2102, 0x2124],
  [0x2190, 0x2192],
  [0x21d2, 0x21d4],
  [0x2200, 0x222b],
  [0x2248, 0x2248],
  [0x2260, 0x2265],
  [0x22c5, 0x22c5],
  [0x22ee, 0x22ef],
  [0x2308, 0x230b],
  [0x1d434, 0x1d467],
  [0x1d6e2, 0x1d714],
];

/** @param {string[]} words */
function cargo(...words) {
  return execFileSync("cargo", words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function buildModule() {
  const stack = `-Clink-arg=-zstack-size=${STACK_BYTES}`;
  cargo(
    "rustc",
    "--locked",
    "--package=sissa-web",
    `--profile=${IS_QUICK ? "dev" : "web"}`,
    `--target=${TARGET}`,
    "--",
    stack,
  );
  const folder = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
  const module = join(folder, TARGET, IS_QUICK ? "debug" : "web", "sissa_web.wasm");
  cargo("run", "--locked", "--package=sissa-glue", "--example=glue", "--", module, "dist/glue");
  // The module is most of the page, and xz makes it a quarter smaller than a server's gzip would.
  execFileSync("xz", [
    "--force",
    "--keep",
    "--check=crc32",
    `--lzma2=preset=${IS_QUICK ? "0" : "6e"},pb=0,lc=4`,
    MODULE,
  ]);
}

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
function bundle(entry, define = {}) {
  const target = ["chrome109", "firefox115", "safari16.4"];
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target,
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Most phones have no font with the tables that MathML needs to stretch a bracket or size a sum. */
async function fontFace() {
  const codes = FONT_RANGES.flatMap(([first = 0, last = 0]) =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at),
  );
  const whole = readFileSync(`${FONT}/files/stix-two-math-latin-400-normal.woff2`);
  const font = await subsetFont(whole, String.fromCodePoint(...codes), { targetFormat: "woff2" });
  const licence = readFileSync(`${FONT}/LICENSE`, "utf8");
  const source = `url(data:font/woff2;base64,${font.toString("base64")})`;
  return `/* A subset of STIX Two Math.\n${licence} */@font-face{font-family:"sissa math";src:${source}}`;
}

/** The browser itself sees to it that no other script runs, and that nothing is fetched or sent. */
function policy(/** @type {string} */ script, /** @type {string} */ style) {
  const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return (
    `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; worker-src blob:; ` +
    `style-src ${hash(style)}; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`
  );
}

async function buildPage() {
  const script = bundle("page/main.ts", { WORKER_SOURCE: JSON.stringify(bundle("page/worker.ts")) });
  const style = ((await fontFace()) + bundle("page/styles/index.css")).replaceAll("\r", "");
  const module = readFileSync(`${MODULE}.xz`, "base64");
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy(script, style)}">\n<style>${style}</style>`;
  const scripts = `<script id="module" type="text/plain">${module}</script>\n<script>${script}</script>`;
  const template = readFileSync("page/index.html", "utf8");
  const page = template.replace("<!-- head -->", () => head).replace("<!-- scripts -->", () => scripts);
  writeFileSync("dist/index.html", page);
  const kilobytes = (/** @type {Buffer} */ bytes) => Math.round(bytes.length / 1000);
  console.log(`web/dist/index.html: ${kilobytes(Buffer.from(page))} kB, or ${kilobytes(gzipSync(page))} kB gzipped`);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
if (!process.argv.includes("--page-only")) buildModule();
await buildPage();
