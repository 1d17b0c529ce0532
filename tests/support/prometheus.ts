import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { launch, ROOT, temporaryDirectory } from "./product.ts";

/** A real Prometheus on the shipped configuration, only faster. Its questions reject until it is up. */
export async function startPrometheus(productPort, token) {
  const [directory, address] = [temporaryDirectory(), `127.0.0.1:${await freePort()}`];
  cpSync(join(ROOT, "deploy/prometheus"), directory.path, { recursive: true });
  const config = join(directory.path, "prometheus.yml");
  const shipped = readFileSync(config, "utf8").replace(":3000", `:${productPort}`).replace("15s", "2s");
  writeFileSync(config, `global: { evaluation_interval: 1s }\n${shipped}`);
  writeFileSync(join(directory.path, "poolglass.token"), token);
  const { child, ended } = launch([
    "prometheus",
    `--config.file=${config}`,
    `--storage.tsdb.path=${directory.path}/data`,
    `--web.listen-address=${address}`,
  ]);
  const ask = async (path) => (await (await fetch(`http://${address}/api/v1/${path}`)).json()).data;
  return {
    alerts: async () => (await ask("alerts")).alerts,
    query: async (query) =>
      (await ask(`query?${new URLSearchParams({ query })}`)).result.map(({ metric, value }) => ({
        ...metric,
        value: Number(value[1]),
      })),
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended.then(directory.remove);
    },
  };
}
