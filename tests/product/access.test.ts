import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { PASSWORD, startProduct, TOKEN } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const product = await startProduct();
afterAll(() => product.stop());

const signIn = (on, password, headers = {}) =>
  on.request("/api/sign-in", { body: { username: "admin", password }, headers });
const cookieOf = (response) => ({ cookie: response.headers.getSetCookie()[0].split(";")[0] });

test("a session works until it signs out, and not from another site", async () => {
  const response = await signIn(product, PASSWORD);
  expect(response.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  const cookie = cookieOf(response);
  const change = async (more) =>
    (await product.request("/api/settings", { method: "PATCH", body: {}, headers: { ...cookie, ...more } })).status;
  expect(await change({ origin: product.url })).toBe(200);
  expect(await change({ origin: "http://elsewhere.example" })).toBe(403);
  expect(await change({ "sec-fetch-site": "same-site" })).toBe(403);
  await product.api("/api/sign-out", { method: "POST", headers: cookie });
  expect(await change()).toBe(401);
});

test("guessing is limited, whatever address the caller claims", async () => {
  await using guarded = await startProduct();
  const guess = (_, index) =>
    signIn(guarded, "guess", { "x-forwarded-for": `10.0.0.${index}`, "x-poolglass-peer": `${index}` });
  const responses = await Promise.all(Array.from({ length: 9 }, guess));
  expect(responses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429, 429]);
});

test("only the printed link claims a new install, and only once", async () => {
  await using fresh = await startProduct({ env: { POOLGLASS_ADMIN_PASSWORD: "" } });
  await expect.poll(() => fresh.output.stdout).toContain("/setup/");
  const [path] = /\/setup\/\S+/.exec(fresh.output.stdout);
  const claim = async (at, password) => (await fresh.request(`/api${at}`, { body: { password }, headers: {} })).status;
  expect([await claim("/setup/guess", PASSWORD), await claim(path, "short")]).toEqual([401, 400]);
  expect([await claim(path, PASSWORD), await claim(path, "another password")]).toEqual([200, 401]);
  expect((await signIn(fresh, PASSWORD)).status).toBe(200);
});

test("a Redis password is in no response, log or file", async () => {
  const password = "plain-text-redis-password";
  await using redis = await startRedis({ requirepass: password });
  const add = (secret) =>
    product.request("/api/servers", { body: { url: `redis://:${secret}@127.0.0.1:${redis.port}` } });
  const refusal = await add(`${password}-typo`);
  expect(refusal.status).toBe(422);
  const { id } = await (await add(password)).json();
  await expect.poll(async () => (await product.api(`/api/servers/${id}`)).nodes[0].state.kind).toBe("up");

  const pages = await Promise.all(["/api/servers", "/", `/servers/${id}`].map((path) => product.request(path)));
  const texts = await Promise.all([refusal, ...pages].map((response) => response.text()));
  const files = readdirSync(product.dataDirectory).map((name) =>
    readFileSync(join(product.dataDirectory, name), "latin1"),
  );
  expect([...texts, ...files, product.output.stdout, product.output.stderr].join().includes(password)).toBe(false);
});

test.for([
  ["/api/servers", "{", 400, /not valid JSON/],
  ["/api/servers", '{"url":5}', 400, /^url: /],
  ["/api/servers", `"${"x".repeat(2_000_000)}"`, 413, /over 1 MB/],
  ["/api/incidents", '{"serverId":"none","from":1,"to":2,"title":"t"}', 404, /no such server/],
  ["/api/incidents", '{"serverId":"none","from":2,"to":1,"title":"t"}', 400, /from must be before to/],
])("bad input to %s, case %#", async ([path, body, status, message]) => {
  const response = await fetch(product.url + path, {
    method: "POST",
    body,
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(message)]);
});
