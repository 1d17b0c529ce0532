import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { PASSWORD, poolglass, startProduct } from "#tests/support/product.ts";

const product = await startProduct();
afterAll(() => product.stop());

const cookieOf = (response) => ({ cookie: response.headers.getSetCookie()[0].split(";")[0] });
const statusOf = async (path, headers) => (await product.request(path, { headers })).status;
const signIn = (username, password) => product.request("/api/sign-in", { body: { username, password }, headers: {} });
const memberNamed = async (name) => (await product.api("/api/team")).members.find((member) => member.name === name);

async function join(name, role) {
  const { url } = await product.api("/api/team/invitations", { body: { name, role } });
  const accept = () => product.request(`/api${new URL(url).pathname}`, { body: { password: PASSWORD }, headers: {} });
  return { session: cookieOf(await accept()), accept };
}

test("an invitation works once, and a change of role or removal holds at once", async () => {
  const { session, accept } = await join("On-Call", "viewer");
  expect((await accept()).status).toBe(401);
  expect([await statusOf("/api/servers", session), await statusOf("/api/team", session)]).toEqual([200, 403]);

  const path = `/api/team/members/${(await memberNamed("on-call")).id}`;
  await product.api(path, { method: "PATCH", body: { role: "admin" } });
  expect(await statusOf("/api/team", session)).toBe(200);
  await product.api(path, { method: "DELETE" });
  expect(await statusOf("/api/servers", session)).toBe(401);
});

test("the last admin stays, and nobody is invited into an existing name", async () => {
  const path = `/api/team/members/${(await memberNamed("admin")).id}`;
  await expect(product.api(path, { method: "DELETE" })).rejects.toThrow(/409.*leave no admin/);
  await expect(product.api(path, { method: "PATCH", body: { role: "viewer" } })).rejects.toThrow(/409/);
  await expect(product.api("/api/team/invitations", { body: { name: "admin", role: "viewer" } })).rejects.toThrow(
    /409/,
  );
  expect((await signIn("admin", PASSWORD)).status).toBe(200);
});

test("a password is reset from the command line, beside the running dashboard, or changed by its owner", async () => {
  const { session } = await join("forgetful", "viewer");
  const reset = (name) => poolglass(["reset-password", name], { env: { POOLGLASS_DATA_DIR: product.dataDirectory } });
  const current = (await reset("forgetful")).stdout.trim();
  expect(await statusOf("/api/servers", session)).toBe(401);
  expect(await reset("nobody")).toMatchObject({ status: 2, stderr: expect.stringMatching(/No user named nobody/) });

  const headers = cookieOf(await signIn("forgetful", current));
  await product.api("/api/password", { body: { current, password: "a better password" }, headers });
  expect((await signIn("forgetful", "a better password")).status).toBe(200);
  expect((await memberNamed("forgetful")).role).toBe("viewer");
});

test("a token is stored as a hash, is audited by name, and can be revoked", async () => {
  const { id, secret } = await product.api("/api/team/tokens", { body: { name: "deploy", role: "admin" } });
  const headers = { authorization: `Bearer ${secret}` };
  await product.api("/api/settings", { method: "PATCH", body: { sampleDays: 3 }, headers });
  expect((await product.api("/api/audit")).entries[0]).toMatchObject({
    actor: "token deploy",
    detail: "Set sampleDays: 3.",
  });
  for (const file of ["poolglass.db", "poolglass.db-wal"])
    expect(readFileSync(`${product.dataDirectory}/${file}`).includes(secret)).toBe(false);

  await product.api(`/api/team/tokens/${id}`, { method: "DELETE" });
  expect(await statusOf("/api/servers", headers)).toBe(401);
});

test("pages run only their own scripts", async () => {
  const response = await product.request("/sign-in");
  const [, nonce] = /script-src 'nonce-(\S+)' 'strict-dynamic'/.exec(response.headers.get("content-security-policy"));
  const scripts = (await response.text()).match(/<script[^>]*>/g);
  expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
});
