import { describe, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { CORPUS, clientLine } from "#tests/support/fixtures.ts";
import { poolglass } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

describe.concurrent("check", () => {
  test("names the hosts with their shares", async ({ expect }) => {
    await using redis = await startRedis();
    await using _large = startNoPoolApp({ port: redis.port, host: 11, qps: 400, seconds: 40 });
    await using _small = startNoPoolApp({ port: redis.port, host: 12, qps: 100, seconds: 40 });
    const { status, stdout } = await poolglass([
      "check",
      redis.url,
      "--seconds",
      "8",
      "--json",
      "--fail-on",
      "warning",
    ]);
    const { newConnectionsPerSecond, churnSources, observedShare, findings } = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(newConnectionsPerSecond / 500).toBeCloseTo(1, 0);
    expect(churnSources.flatMap(({ host }) => host ?? [])).toEqual(["127.0.0.11", "127.0.0.12"]);
    expect(churnSources.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
    expect(observedShare).toBeGreaterThan(0);
    expect(findings[0]).toMatchObject({ rule: "connection-churn", host: "127.0.0.11" });
  });

  test("lists what passed on a healthy server", async ({ expect }) => {
    await using redis = await startRedis();
    const { status, stdout } = await poolglass(["check", redis.url, "--seconds", "3", "--fail-on", "warning"]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^fine +No churn/m)]);
  });

  test("says in one sentence why it cannot connect", async ({ expect }) => {
    const result = await poolglass(["check", `127.0.0.1:${await freePort()}`, "--json"]);
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/^.*refused the connection.*\n$/) });
  });
});

describe.concurrent("diagnose", () => {
  test("reads a file", async ({ expect }) => {
    const { status, stdout } = await poolglass([
      "diagnose",
      `${CORPUS}/client-lists/slow-subscriber/input.txt`,
      "--json",
    ]);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { kind: "client-list", connections: 6, findings: [{ rule: "output-buffer" }] },
    ]);
  });

  test("keeps pasted text from driving the terminal", async ({ expect }) => {
    const input = `ring \u0007\n${clientLine({ flags: "O", name: "back\u0008\u0008" })}`;
    const { stdout } = await poolglass(["diagnose", "-"], { input });
    expect(stdout).toContain("line 1: ring \\x07");
    expect(stdout).toContain("(back\\x08\\x08)");
  });

  test.for([
    ["-", "hello", /Give the output of/],
    ["-", "x".repeat(33 * 1024 ** 2), /over 32 MB/],
    ["redis://:hunter2@cache", "", /Cannot read redis:..…@cache/],
    ["missing.txt", "", /Cannot read missing.txt/],
  ])("refuses bad input, case %#", async ([file, input, message], { expect }) => {
    expect(await poolglass(["diagnose", file], { input })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});
