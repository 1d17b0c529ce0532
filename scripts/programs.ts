import { existsSync, globSync } from "node:fs";
import { delimiter, join } from "node:path";

export const findProgram = (name: string) =>
  [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .map((directory) => join(directory, name))
    .find(existsSync);

export const findFaketime = () => globSync("/usr/lib/*/faketime/libfaketimeMT.so.1")[0];

export const findChromium = () => ["chromium", "chromium-browser", "google-chrome"].map(findProgram).find(Boolean);
