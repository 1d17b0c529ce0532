import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.ts";

/** Remembers the contents that an output was made from, since a checkout or a copy changes every file's time. */
function stampOf(file: string, patterns: string[]) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const input of globSync(patterns, { cwd: ROOT, exclude: ["lib/store/generated", "next-env.d.ts"] }).sort()) {
    hash.update(input).update(readFileSync(join(ROOT, input)));
  }
  const [path, digest] = [join(ROOT, file), hash.digest("hex")];
  return {
    isFresh: () => existsSync(path) && readFileSync(path, "utf8") === digest,
    save: () => writeFileSync(path, digest),
  };
}

export const installStamp = () => stampOf("node_modules/.installed-from", ["package-lock.json"]);

export const buildStamp = () =>
  stampOf(".next/built-from", ["{app,components,lib,prisma,scripts}/**/*.{ts,tsx,css,svg,prisma}", "*.{ts,js,json}"]);
