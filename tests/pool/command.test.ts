import { describe, expect, test } from "vitest";
import { poolglass } from "#tests/support/product.ts";

const pool = (args) => poolglass(["pool", ...args.split(" ")]);
const json = async (args) => JSON.parse((await pool(`${args} --json`)).stdout);

describe.concurrent("poolglass pool", () => {
  test("gives the formula, a prediction and a recommendation", async () => {
    const { formula, predicted, recommended } = await json("--qps 30000 --hold-ms 2 --instances 200 --max-total 150");
    expect(formula).toMatchObject({ connections: 60, fleetConnections: 12_000, fitsMaxclients: false });
    expect(predicted.createdPerSecond).toBeGreaterThan(1000);
    expect(recommended.settings).toMatchObject({ maxTotal: 80, maxIdle: 80, minIdle: 40, maxWaitMs: 2000 });
    expect(recommended.predicted).toMatchObject({ createdPerSecond: 0, failedShare: 0 });
  });

  test("--no-block fails the share that Erlang B gives", async () => {
    const { predicted } = await json("--qps 1000 --hold-ms 10 --max-total 10 --max-idle 10 --no-block");
    expect(predicted.failedShare).toBeCloseTo(0.215, 2);
  });

  test("--fail-on exits with 1 only on such a finding", async () => {
    const statusAt = async (level) => (await pool(`--qps 100 --hold-ms 1 --max-total 150 --fail-on ${level}`)).status;
    expect([await statusAt("warning"), await statusAt("critical")]).toEqual([1, 0]);
  });

  test("overload is a result", async () => {
    const { predicted } = await json("--qps 30000 --hold-ms 2 --max-wait-ms -1");
    expect(predicted).toMatchObject({ overloaded: true, meanWaitMs: null });
  });

  test("words the answer for people, with a snippet", async () => {
    const { stdout } = await pool("--qps 5000 --hold-ms 2 --client go-redis");
    expect(stdout).toMatch(/^Give each process a pool of 19 connections\..*= 10 connections.*PoolSize: +19,/s);
  });

  test("tells a client without a pool what the fix is", async () => {
    expect((await pool("--qps 5000 --hold-ms 2 --client ioredis")).stdout).toMatch(/not the fix.*once per process/s);
  });

  test.each([
    ["--qps 0 --hold-ms 2", "--qps"],
    ["--qps 10 --hold-ms -2", "--hold-ms"],
    ["--qps 10", "--hold-ms"],
    ["--qps 1e7 --hold-ms 1000", "--hold-ms"],
    ["--qps 0.1 --hold-ms 2 --burst 5000", "--burst"],
    ["--qps 10 --hold-ms 2 --hold weekly", "--hold"],
    ["--qps 10 --hold-ms 2 --max-total 0", "--max-total"],
    ["--qps 10 --hold-ms 2 --client redis-py --max-idle 2", "--max-idle"],
  ])("refuses %s, naming %s", async (args, flag) => {
    const { status, stdout, stderr } = await pool(`${args} --json`);
    expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringContaining(flag)]]);
  });
});
