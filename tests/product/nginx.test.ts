import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request as httpsRequest } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { selfSigned } from "#tests/support/certificate.ts";
import { clientLine } from "#tests/support/fixtures.ts";
import { launch, PASSWORD, ROOT, startProduct, TOKEN } from "#tests/support/product.ts";
import { findProgram } from "../../scripts/programs.ts";

/** A real nginx on the shipped file, with only its ports and its certificate's place changed. */
function startNginx(port, productPort) {
  const { path, remove } = selfSigned();
  const shipped = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":3000", `:${productPort}`)
    .replaceAll("/etc/poolglass/tls", path);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${path};`);
  const main = `daemon off; master_process off; pid ${path}/pid; events {}`;
  writeFileSync(join(path, "nginx.conf"), `${main} http { ${spools.join(" ")}\n${shipped} }`);
  const { child, ended } = launch([findProgram("nginx"), "-e", "stderr", "-c", join(path, "nginx.conf")]);

  const tls = { host: "127.0.0.1", port, servername: "localhost", ca: readFileSync(join(path, "cert.pem")) };
  return {
    async request(address, headers = {}, body = undefined) {
      const options = {
        path: address,
        method: body ? "POST" : "GET",
        headers: { host: `localhost:${port}`, ...headers },
      };
      const [response] = await once(httpsRequest({ ...tls, ...options }).end(body), "response");
      return { status: response.statusCode, headers: response.headers, text: await text(response) };
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended.then(remove);
    },
  };
}

test("behind nginx with HTTPS, one can sign in, paste a large list, share it and scrape", async () => {
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  await using product = await startProduct({ env: { POOLGLASS_PUBLIC_URL: origin } });
  await using nginx = startNginx(port, product.port);
  await expect.poll(() => nginx.request("/api/health")).toMatchObject({ status: 200 });

  const { location } = (await nginx.request("/incidents")).headers;
  expect(new URL(location, origin).href).toBe(`${origin}/sign-in?next=%2Fincidents`);

  const credentials = JSON.stringify({ username: "admin", password: PASSWORD });
  const [setCookie] = (await nginx.request("/api/sign-in", { origin }, credentials)).headers["set-cookie"];
  expect(setCookie).toMatch(/; Secure/);
  const session = { origin, cookie: setCookie.split(";")[0] };
  const page = await nginx.request("/incidents", session);
  expect(page.status).toBe(200);
  expect((await nginx.request(/\/_next\/static\/[^"]+\.js/.exec(page.text)[0])).status).toBe(200);

  // Over the 1 MB at which nginx would refuse it by default.
  const line = `${clientLine()}\n`;
  const paste = line.repeat(Math.ceil(1.2e6 / line.length));
  const { id } = JSON.parse((await nginx.request("/api/incidents/pasted?title=Through+nginx", session, paste)).text);
  const share = (headers) => nginx.request(`/api/incidents/${id}/shares`, headers, "{}");
  expect((await share({ ...session, origin: "https://elsewhere.example" })).status).toBe(403);
  const link = new URL(JSON.parse((await share(session)).text).url);
  expect(link.origin).toBe(origin);
  expect((await nginx.request(link.pathname)).text).toContain("Through nginx");

  expect((await nginx.request("/metrics", { authorization: `Bearer ${TOKEN}` })).text).toContain("storage_ok 1");
});
