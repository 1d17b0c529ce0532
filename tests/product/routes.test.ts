import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { clientLine } from "#tests/support/fixtures.ts";
import { PASSWORD, ROOT, startProduct, TOKEN } from "#tests/support/product.ts";

// Every route and page, by who may use it. One that is not listed here fails the test.

const WHO_MAY = {
  anyone: `
    GET /api/health · POST /api/sign-in · POST /api/setup/[token] · GET /api/sso · GET /api/sso/callback
    GET /api/shared/[token]/clients · PAGE /sign-in · PAGE /setup/[token] · PAGE /share/[token]`,
  "a reporting token": "POST /api/pool-usage",
  viewer: `
    GET,POST,PUT,PATCH,DELETE /api/[[...unknown]] · POST /api/password · GET /api/settings · GET /api/labels · GET /api/shares
    GET /api/incidents · GET /api/incidents/[id] · GET /api/incidents/[id]/clients · GET /api/incidents/[id]/shares
    GET /api/key-reports · GET /api/key-reports/[id] · GET /api/key-reports/[id]/changes · GET /api/key-reports/[id]/csv
    GET /api/uploads/[id] · GET /api/servers · GET /api/servers/[id] · GET /api/servers/[id]/clients
    GET /api/servers/[id]/findings · GET /api/servers/[id]/history · GET /api/servers/[id]/moments
    GET /api/servers/[id]/samples · GET /api/servers/[id]/changes · GET /api/servers/[id]/changes/[changeId]
    GET /api/servers/[id]/pool-usage · GET /api/servers/[id]/pool-usage/token · GET /api/servers/[id]/keys
    GET /api/servers/[id]/keys/history · GET /api/servers/[id]/keys/inspect · GET /api/servers/[id]/keys/scan
    GET /api/servers/[id]/keys/watches · POST /api/sign-out
    GET /api/servers/[id]/cluster/history · GET /api/servers/[id]/cluster/hosts
    GET /api/servers/[id]/cluster/scans · GET /api/servers/[id]/cluster/keys
    PAGE / · PAGE /diagnose · PAGE /pool · PAGE /settings/account · PAGE /settings/status · GET /api/status
    GET /metrics · GET /api/openapi.json
    PAGE /incidents · PAGE /incidents/[id] · PAGE /incidents/[id]/preview
    PAGE /servers/[id] · PAGE /servers/[id]/connections · PAGE /servers/[id]/pool
    PAGE /dumps · PAGE /servers/[id]/keys · PAGE /servers/[id]/keys/inspector · PAGE /servers/[id]/keys/watches · PAGE /servers/[id]/pool/changes · PAGE /servers/[id]/pool/usage`,
  admin: `
    PATCH /api/settings · POST,PUT,DELETE /api/labels · GET /api/audit
    GET,POST /api/channels · DELETE /api/channels/[id] · POST /api/channels/[id]/test
    GET /api/team · PATCH,DELETE /api/team/members/[id] · POST /api/team/invitations · DELETE /api/team/invitations/[id]
    POST /api/team/tokens · DELETE /api/team/tokens/[id]
    POST /api/incidents · POST /api/incidents/pasted · DELETE /api/incidents/[id] · POST /api/incidents/[id]/notes
    POST /api/incidents/[id]/shares · DELETE /api/incidents/[id]/shares/[shareId]
    DELETE /api/key-reports/[id] · POST /api/uploads · PUT,POST,DELETE /api/uploads/[id]
    POST /api/servers · PATCH,DELETE /api/servers/[id] · POST /api/servers/[id]/mutes
    POST /api/servers/[id]/abilities · POST /api/servers/[id]/kills · POST /api/servers/[id]/kills/[previewId]
    POST /api/servers/[id]/changes · DELETE /api/servers/[id]/changes/[changeId]
    POST,DELETE /api/servers/[id]/pool-usage/token · PATCH /api/servers/[id]/keys · POST,DELETE /api/servers/[id]/keys/scan
    POST /api/servers/[id]/keys/exact · POST /api/servers/[id]/keys/watches · PATCH,DELETE /api/servers/[id]/keys/watches/[watchId]
    PAGE /settings · PAGE /settings/incidents · PAGE /settings/alerts · PAGE /settings/labels · PAGE /settings/team
    PAGE /settings/audit · PAGE /servers/[id]/settings`,
};

const listed = Object.entries(WHO_MAY).flatMap(([who, table]) =>
  [...table.matchAll(/([A-Z,]+) (\/\S*)/g)].flatMap(([, methods, path]) =>
    methods.split(",").map((method) => ({ who, method, path })),
  ),
);

const existing = globSync("**/{route.ts,page.tsx}", { cwd: join(ROOT, "app") }).flatMap((file) => {
  const path = `/${dirname(file)}`.replace(/\/\(\w+\)/, "") || "/";
  const methods = readFileSync(join(ROOT, "app", file), "utf8").match(
    /(?<=(const|function|as) )(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g,
  );
  return (file.endsWith("page.tsx") ? ["PAGE"] : methods).map((method) => `${method} ${path}`);
});

test("the list has every route and page", () => {
  expect(listed.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(existing.sort());
});

const product = await startProduct({ env: { POOLGLASS_SERVERS: "127.0.0.1:1" } });
afterAll(() => product.stop());

async function callers() {
  const admin = { authorization: `Bearer ${TOKEN}` };
  const saved = await fetch(`${product.url}/api/incidents/pasted?title=t`, {
    method: "POST",
    headers: admin,
    body: clientLine(),
  });
  const shareToken = (await product.api(`/api/incidents/${(await saved.json()).id}/shares`, { method: "POST" })).url
    .split("/")
    .at(-1);
  const invitation = await product.api("/api/team/invitations", { body: { name: "reader", role: "viewer" } });
  const joined = await product.request(`/api${new URL(invitation.url).pathname}`, {
    body: { password: PASSWORD },
    headers: {},
  });
  const { secret } = await product.api("/api/team/tokens", { body: { name: "reader", role: "viewer" } });
  return [
    { name: "a stranger", headers: {} },
    { name: "a share link's holder", headers: { authorization: `Bearer ${shareToken}` } },
    { name: "a viewer's token", isViewer: true, headers: { authorization: `Bearer ${secret}` } },
    { name: "a viewer", isViewer: true, headers: { cookie: joined.headers.getSetCookie()[0].split(";")[0] } },
  ];
}

test("nobody gets further than the list says", async () => {
  const [{ id }] = (await product.api("/api/servers")).servers;
  // Signing out comes last, as it ends the viewer's session.
  const closed = listed
    .filter(({ who }) => who !== "anyone")
    .sort((a, b) => a.path.endsWith("sign-out") - b.path.endsWith("sign-out"));
  for (const { name, isViewer, headers } of await callers()) {
    for (const { who, method, path } of closed) {
      const address = path.replace("/servers/[id]", `/servers/${id}`).replace(/\[+[^/]+/g, "x");
      const response = await product.request(address, { method: method.replace("PAGE", "GET"), headers });
      const refusal =
        { 401: "sign in", 403: "admins only" }[response.status] ??
        { "/sign-in": "sign in", "/settings/account": "admins only" }[response.headers.get("location")?.split("?")[0]];
      const expected =
        !isViewer || who === "a reporting token" ? "sign in" : who === "admin" ? "admins only" : undefined;
      expect(refusal, `${method} ${path} as ${name}`).toBe(expected);
      expect(response.status).toBeLessThan(500);
    }
  }
});
