import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { probe } from "#lib/redis/probe.ts";
import { selfSigned } from "#tests/support/certificate.ts";
import { startRedis } from "#tests/support/redis.ts";

const local = (port, more = {}) => ({ host: "127.0.0.1", port, tls: false, ...more });

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: server.address().port, [Symbol.dispose]: () => server.close() };
}

describe.concurrent("adding a server says what is wrong", () => {
  test("nothing listens", async () => {
    await expect(probe(local(await freePort()))).rejects.toThrow(/refused the connection: check/);
  });

  test("passwords", async () => {
    await using redis = await startRedis({ requirepass: "right" });
    await expect(probe(redis.target)).rejects.toThrow(/requires a password: add it/);
    await expect(probe({ ...redis.target, password: "wrong" })).rejects.toThrow(/rejected the password: check/);
    await expect(probe({ ...redis.target, password: "right" })).resolves.toBeUndefined();
  });

  test("TLS against plain text", async () => {
    await using redis = await startRedis();
    await expect(probe({ ...redis.target, tls: true })).rejects.toThrow(/speaks plain text, not TLS: use redis:/);
  });

  test("plain text against TLS, and a certificate that nobody signed", async () => {
    using certificate = selfSigned();
    const port = await freePort();
    await using _redis = await startRedis({ "tls-port": port, ...certificate.settings });
    await expect(probe(local(port))).rejects.toThrow(/expects TLS, not plain text: use rediss:/);
    await expect(probe(local(port, { tls: true }))).rejects.toThrow(/certificate .* could not be verified/);
  });

  test("a web server", async () => {
    using web = await listening(createHttpServer());
    await expect(probe(local(web.port))).rejects.toThrow(/is not Redis/);
  });

  test("a silent port never gets the password", async () => {
    let received = "";
    using silent = await listening(
      createServer((socket) =>
        socket
          .on("error", () => {})
          .on("data", (bytes) => {
            received += bytes;
          }),
      ),
    );
    await expect(probe(local(silent.port, { password: "hunter2" }))).rejects.toThrow(/does not answer/);
    expect(received).toMatch(/ping/i);
    expect(received).not.toContain("hunter2");
  });

  test("a full server", async () => {
    await using redis = await startRedis({ maxclients: 1 });
    await redis.admin.ping();
    await expect(probe(redis.target)).rejects.toThrow(/is full/);
  });
});
