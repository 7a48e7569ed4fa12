import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ensureDependencies } from "./dependencies.js";
import { fingerprint } from "./fingerprint.js";
import { doOnce } from "./lock.js";
import { inCheckout } from "./root.js";
import { fail, run } from "./run.js";

const COMMON_SOURCES = ["db", "lib", "server", "package.json", "package-lock.json", "tsconfig.json"];

/**
 * Builds unless `stamp` shows that the output was made from the present sources.
 * @param {string} stamp
 * @param {() => string} fingerprintSources
 * @param {() => unknown} build
 */
async function ensureBuilt(stamp, fingerprintSources, build) {
  await ensureDependencies();
  const path = inCheckout(stamp);
  const current = fingerprintSources();
  const isFresh = () => existsSync(path) && readFileSync(path, "utf8") === current;
  await doOnce(inCheckout(".launcher-build.lock"), isFresh, async () => {
    rmSync(path, { force: true });
    await build();
    writeFileSync(path, current);
  });
}

/**
 * Earlier chunks stay, because a running process may not have loaded all of its own yet.
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(options) {
  const { build, stop } = await import("esbuild");
  await build({
    absWorkingDir: inCheckout(),
    outdir: "dist",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    logLevel: "warning",
    ...options,
  }).catch(() => fail("The code does not compile. The cause is above."));
  await stop();
}

/** These come as hundreds of small modules. Bundled, they load sooner and take less memory. */
const BUNDLED_PACKAGES = /^(@stdlib\/|better-auth$|d3-|drizzle-orm$|luxon$|zod$)/;

function unbundledPackages() {
  const { dependencies } = JSON.parse(readFileSync(inCheckout("package.json"), "utf8"));
  return Object.keys(dependencies).filter((name) => !BUNDLED_PACKAGES.test(name));
}

export function commandFingerprint() {
  return fingerprint(inCheckout(), [...COMMON_SOURCES, "cli"]);
}

export function ensureCommand() {
  return ensureBuilt("dist/.sources", commandFingerprint, () =>
    bundle({
      entryPoints: ["cli/main.ts"],
      external: unbundledPackages(),
      minifyWhitespace: true,
      lineLimit: 200,
      legalComments: "linked",
      // For the CommonJS among them.
      banner: {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      },
    }),
  );
}

function pagesFingerprint() {
  return fingerprint(inCheckout(), [
    ...COMMON_SOURCES,
    "app",
    "components",
    "next.config.js",
    "postcss.config.js",
  ]);
}

export function ensurePages() {
  return ensureBuilt(".next/.sources", pagesFingerprint, () => {
    console.error("Building the pages…");
    run("node node_modules/next/dist/bin/next build");
  });
}

export async function ensureEverything() {
  await ensureCommand();
  await ensurePages();
}

/**
 * Runs a TypeScript file. It is bundled into `testing/`, whose code finds fixtures and the command relative to itself.
 * @param {string} source
 */
export async function runTool(source) {
  const name = `.tool-${process.pid}`;
  const script = inCheckout("testing", `${name}.js`);
  await bundle({
    entryPoints: { [name]: source },
    outdir: "testing",
    splitting: false,
    packages: "external",
  });
  await import(pathToFileURL(script).href).finally(() => rmSync(script));
}
