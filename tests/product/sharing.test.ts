import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

test("a link opens one incident, masked, until it is revoked or expires", async () => {
  await using redis = await startRedis({ "slowlog-log-slower-than": 0 });
  await redis.admin.set("session:9f3a77c01be2", "value");
  await using product = await startProduct({ env: { POOLGLASS_SERVERS: redis.url } });
  const [{ id: serverId }] = (await product.api("/api/servers")).servers;
  await expect.poll(() => product.api(`/api/servers/${serverId}/clients`)).not.toBeNull();

  const title = "<b>Friday</b>";
  const { id } = await product.api("/api/incidents", {
    body: { serverId, from: Date.now() - 60_000, to: Date.now(), title },
  });
  await product.api(`/api/servers/${serverId}`, { method: "DELETE" });
  expect(JSON.stringify(await product.api(`/api/incidents/${id}`))).toContain("9f3a77c01be2");

  const shares = `/api/incidents/${id}/shares`;
  const share = await product.api(shares, { method: "POST" });
  expect(Math.round((share.expiresAt - Date.now()) / 86_400_000)).toBe(30);
  const page = await (await fetch(share.url)).text();
  expect(page).toContain("&lt;b&gt;Friday");
  expect(page).toContain("session:*");
  expect(page).not.toContain("9f3a77c01be2");

  const token = share.url.split("/").at(-1);
  const statusOf = async (path, headers = {}) => (await product.request(path, { headers })).status;
  expect(await statusOf(`/api/shared/${token}/clients`)).toBe(200);
  expect(await statusOf(`/api/incidents/${id}`, { authorization: `Bearer ${token}` })).toBe(401);

  await product.api(`${shares}/${share.id}`, { method: "DELETE" });
  expect([await statusOf(`/share/${token}`), await statusOf(`/api/shared/${token}/clients`)]).toEqual([404, 404]);

  const brief = await product.api(shares, { body: { days: 0.2 / 86_400 } });
  await sleep(300);
  expect((await fetch(brief.url)).status).toBe(404);
});

test("addresses can be masked in every field, and an admin can require sign-in", async () => {
  await using redis = await startRedis({ "slowlog-log-slower-than": 0, maxclients: 30 });
  const [{ call }] = await new AppHost(redis.port, 11, "worker-127-0-0-11").openMany(27);
  await call("GET a");
  await using product = await startProduct({ env: { POOLGLASS_SERVERS: `localhost:${redis.port}` } });
  await expect.poll(async () => (await product.api("/api/incidents")).incidents).toHaveLength(1);
  const [{ id }] = (await product.api("/api/incidents")).incidents;
  await expect.poll(async () => (await product.api(`/api/incidents/${id}`)).moments).not.toEqual([]);
  await product.api(`/api/incidents/${id}/notes`, { body: { text: "Restarted 127.0.0.11." } });

  const { url } = await product.api(`/api/incidents/${id}/shares`, { body: { masksAddresses: true } });
  const clientsUrl = `${url.replace("/share/", "/api/shared/")}/clients`;
  const response = await fetch(url);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "referrer-policy": "no-referrer",
    "x-robots-tag": "noindex, nofollow",
  });
  const [page, clients] = [await response.text(), await (await fetch(clientsUrl)).json()];
  expect(page + JSON.stringify(clients)).not.toMatch(/127[.-]0[.-]0[.-]11|localhost/);
  expect(page).toContain(`Restarted ${clients.columns.host.values[0]}.`);
  expect((await product.api("/api/audit")).entries[0].detail).toMatch(/^Shared incident .* with addresses masked/);

  await product.api("/api/settings", { method: "PATCH", body: { sharesNeedSignIn: true } });
  expect([(await fetch(url)).url, (await fetch(clientsUrl)).status]).toEqual([
    expect.stringContaining("/sign-in"),
    401,
  ]);
  expect((await product.request(new URL(url).pathname)).status).toBe(200);
});
