import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseTarget } from "#lib/redis/target.ts";

const at = (more = {}) => ({ host: "cache.internal", port: 6380, tls: false, ...more });

test.for([
  ["redis://cache.internal:6380", at()],
  ["cache.internal:6380", at()],
  ["cache.internal", at({ port: 6379 })],
  ["  REDIS://Cache.Internal:6380/2\n", at()],
  ["rediss://ops:pw@cache.internal:6380", at({ tls: true, username: "ops", password: "pw" })],
  ["redis://:p%40ss@cache.internal:6380", at({ password: "p@ss" })],
  ["redis://:a#b/c@d@cache.internal:6380", at({ password: "a#b/c@d" })],
  ['REDIS_URL="redis://cache.internal:6380"', at()],
  ["redis://[::1]:6380", at({ host: "::1" })],
  ["redis-cli -h cache.internal -p 6380", at()],
  [
    "$ redis-cli --tls -h cache.internal \\\n -p 6380 --user ops -a 'p w$' info",
    at({ tls: true, username: "ops", password: "p w$" }),
  ],
  ["REDISCLI_AUTH=pw valkey-cli -u redis://cache.internal:6380", at({ password: "pw" })],
  ["redis-cli", { host: "127.0.0.1", port: 6379, tls: false }],
])("%j", ([input, target]) => {
  expect(parseTarget(input)).toEqual(target);
});

test.for([
  ["", /Give the server's address/],
  ["http://cache", /Only redis/],
  ["cache:99999", /port must be/],
  ["redis://:hunter2@", /not a host name/],
  ["redis-cli -a $PASSWORD", /shell variable/],
  ["redis-cli -h", /no value/],
])("%j is refused, without echoing a password", ([input, message]) => {
  expect(() => parseTarget(input)).toThrow(message);
  expect(() => parseTarget(input)).not.toThrow(/hunter2/);
});

test("any encoded password survives a URL", async () => {
  await fc.assert(
    fc.property(fc.string({ minLength: 1, unit: "grapheme" }), (password) => {
      expect(parseTarget(`redis://:${encodeURIComponent(password)}@cache:1`).password).toBe(password);
    }),
  );
});
