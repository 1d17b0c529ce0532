import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

async function run(command, cwd) {
  const { status, stdout, stderr } = await launch(command, { cwd }).ended;
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

async function packed(folder) {
  const name = (await run(["npm", "pack", "--silent", "--pack-destination", folder], ROOT)).trim().split("\n").at(-1);
  return join(folder, name);
}

/** A repository of the working tree as it is now, committed or not. */
async function gitUrl(folder) {
  const repository = join(folder, "repository");
  const files = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
  for (const file of files.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  await run(
    ["sh", "-c", "git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm test"],
    repository,
  );
  return `git+file://${repository}`;
}

test.for([
  ["a tarball", packed],
  ["a git URL", gitUrl],
])("installed from %s, it serves, with its data elsewhere", { timeout: 400_000 }, async ([, source]) => {
  using folder = temporaryDirectory();
  const [project, home] = ["project", "home"].map((name) => join(folder.path, name));
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await run(["npm", "install", "--prefer-offline", "--no-audit", await source(folder.path)], project);

  await using redis = await startRedis();
  const command = [join(project, "node_modules/.bin/poolglass"), "serve", redis.url];
  await using product = await startProduct({
    command,
    cwd: project,
    env: { POOLGLASS_DATA_DIR: "", HOME: home, XDG_DATA_HOME: "" },
  });
  await expect.poll(async () => (await product.api("/api/servers")).servers[0].nodes[0].state.kind).toBe("up");

  const page = await (await product.request("/")).text();
  expect(page).toContain(`127.0.0.1:${redis.port}`);
  expect((await product.request(/\/_next\/static\/[^"]+\.css/.exec(page)[0])).status).toBe(200);
  expect(globSync("{.local/share,Library/*}/poolglass/poolglass.db", { cwd: home })).toHaveLength(1);
  expect(globSync("**/poolglass.db", { cwd: project })).toEqual([]);
});
