import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "#lib/demo/throwaway-redis.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "dist/poolglass.js");
export const PASSWORD = "correct horse battery";
export const TOKEN = "a-token-of-at-least-thirty-two-characters";

export function temporaryDirectory() {
  const path = mkdtempSync(join(tmpdir(), "poolglass-test-"));
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  return { path, remove, [Symbol.dispose]: remove };
}

/** Runs a program and keeps what it prints. `ended` resolves to `{ status, stdout, stderr }`. */
export function launch([command, ...args], { env = {}, cwd = ROOT, input } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(POOLGLASS_|NODE_ENV$|PORT$)/.test(name));
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

/** Runs the built command line to its end. */
export const poolglass = (args, options) => launch([process.execPath, BIN, ...args], options).ended;

/** The built dashboard, on a free port and, unless `env` names one, a data directory of its own. */
export async function startProduct({ command = [process.execPath, BIN, "serve"], env = {}, cwd } = {}) {
  const data = temporaryDirectory();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const defaults = { POOLGLASS_DATA_DIR: data.path, POOLGLASS_ADMIN_PASSWORD: PASSWORD, POOLGLASS_API_TOKEN: TOKEN };
  const { child, output, ended } = launch(command, { cwd, env: { ...defaults, PORT: port, ...env } });

  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    const result = await ended;
    data.remove();
    return result;
  }

  const isUp = () =>
    fetch(`${url}/api/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isUp())) {
    if (child.exitCode !== null) throw new Error(`Poolglass stopped: ${(await stop()).stderr}`);
    await sleep(50);
  }

  /** With the API token, unless `headers` replaces it. */
  const request = (path, { method, body, headers = { authorization: `Bearer ${TOKEN}` } } = {}) =>
    fetch(url + path, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: body && JSON.stringify(body),
      redirect: "manual",
    });

  /** The JSON of a request that must succeed. */
  async function api(path, options) {
    const response = await request(path, options);
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }

  const dataDirectory = env.POOLGLASS_DATA_DIR ?? data.path;
  return { url, port, pid: child.pid, output, dataDirectory, request, api, stop, [Symbol.asyncDispose]: () => stop() };
}
