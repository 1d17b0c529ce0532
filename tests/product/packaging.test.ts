import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clientLine } from "#tests/support/fixtures.ts";
import { launch, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

async function run(command, cwd, env) {
  const { status, stdout, stderr } = await launch(command, { cwd, env }).ended;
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

const NOBODY = process.getuid() === 0 ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : [];

/** Installs the package with nothing in it writable. `command` runs it as a user who is not root. */
async function install(source) {
  const folder = temporaryDirectory();
  const [project, home] = ["project", "home"].map((name) => join(folder.path, name));
  for (const directory of [project, home]) mkdirSync(directory);
  writeFileSync(join(project, "package.json"), "{}");
  await run(["npm", "install", "--prefer-offline", "--no-audit", await source(folder.path)], project);
  await run(["sh", "-c", "chmod 755 . && chmod 777 home && chmod -R a+rX,a-w project"], folder.path);
  return {
    project,
    home,
    command: [...NOBODY, join(project, "node_modules/.bin/poolglass")],
    [Symbol.asyncDispose]: () => run(["chmod", "-R", "u+w", project], home).then(folder.remove),
  };
}

async function runsTheOtherCommands({ command, home }, env, redis) {
  const succeeds = (...args) => run([...command, ...args], home, env);
  await redis.admin.set("big", "x".repeat(20_000));
  cpSync(join(ROOT, "tests/corpus/rdb/redis-7.0.15.rdb"), join(home, "dump.rdb"));
  writeFileSync(join(home, "clients.txt"), clientLine());
  const reports = [
    [["check", redis.url, "--seconds", "1"], "churnSources"],
    [["keys", redis.url], "bigKeys.0"],
    [["keys", "dump.rdb"], "types.0"],
    [["diagnose", "clients.txt"], "kind"],
    [["pool", "--qps", "100", "--hold-ms", "1"], "recommended"],
  ];
  await Promise.all(
    reports.map(async ([args, field]) => expect(JSON.parse(await succeeds(...args, "--json"))).toHaveProperty(field)),
  );
  await succeeds("reset-password");
  await succeeds("backup", "backup.db");
  await run([...command, "restore", "backup.db"], home, { POOLGLASS_DATA_DIR: "restored" });
  await using demo = await startProduct({ command: [...command, "demo"], cwd: home, env });
  await expect.poll(async () => (await demo.api("/api/servers")).servers[0]?.nodes[0].state.kind).toBe("up");
}

test.for([
  ["a tarball", "runs every command", packed],
  ["a git URL", "serves", gitUrl],
])("installed read-only from %s, it %s without root", { timeout: 400_000 }, async ([, , source]) => {
  await using installed = await install(source);
  const { project, home, command } = installed;
  const env = { POOLGLASS_DATA_DIR: "", HOME: home, XDG_DATA_HOME: "" };
  await using redis = await startRedis();
  await using product = await startProduct({ command: [...command, "serve", redis.url], cwd: project, env });
  await expect.poll(async () => (await product.api("/api/servers")).servers[0].nodes[0].state.kind).toBe("up");

  const page = await (await product.request("/")).text();
  expect(page).toContain(`127.0.0.1:${redis.port}`);
  expect((await product.request(/\/_next\/static\/[^"]+\.css/.exec(page)[0])).status).toBe(200);
  const [database] = globSync("{.local/share,Library/*}/poolglass/poolglass.db", { cwd: home });
  expect(statSync(join(home, database)).uid).not.toBe(0);
  expect((await product.request("/icon.svg")).status).toBe(200);
  expect((await product.api("/api/openapi.json")).paths).toHaveProperty("/metrics");
  expect(product.output.stderr).not.toContain("EACCES");
  if (source === packed) await runsTheOtherCommands(installed, env, redis);
});
