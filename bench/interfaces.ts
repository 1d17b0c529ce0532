import { median } from "#lib/model/math.ts";
import { poolglass } from "#tests/support/product.ts";
import { coldLoad, launchBrowser } from "./browser.ts";
import { send, startScene } from "./scene.ts";
import { download, medianTime } from "./support.ts";

// Every feature through each interface, on one server and on one ten times its size. The larger stops just short of
// 20,000 clients, which is a common limit on a process's open files.

const SIZES = [
  { clients: 1980, hosts: 200, keys: 1e5 },
  { clients: 19_800, hosts: 2000, keys: 1e6 },
];

async function measure(size, browser) {
  await using scene = await startScene(size);
  const { product, redis, path, reportId, incidentId } = scene;
  const paste = await redis.admin.client("LIST");
  await product.api(path, { method: "PATCH", body: { allowKill: true } });
  const masked = await product.api(`/api/incidents/${incidentId}/shares`, { body: { masksAddresses: true } });
  const get = (route) => () => download(product, route);
  const run = (args, input) => async () => {
    const { status, stderr } = await poolglass(args, { input });
    if (status !== 0) throw new Error(stderr);
  };

  const quick = {
    "HTTP: servers": get("/api/servers"),
    "HTTP: findings": get(`${path}/findings`),
    "HTTP: history": get(`${path}/history`),
    "HTTP: client list": get(`${path}/clients`),
    "HTTP: /metrics": get("/metrics"),
    "HTTP: key report": get(`/api/key-reports/${reportId}`),
    "HTTP: key report as CSV": get(`/api/key-reports/${reportId}/csv?table=patterns`),
    "HTTP: inspect a key": get(`${path}/keys/inspect?key=queue:mail`),
    "HTTP: watched keys": get(`${path}/keys/watches`),
    "HTTP: incident": get(`/api/incidents/${incidentId}`),
    "HTTP: client list with masked addresses": get(`/api/shared/${masked.url.split("/").at(-1)}/clients`),
    "HTTP: save an incident": scene.saveIncident,
  };
  const slow = {
    "HTTP: preview a kill": () => product.api(`${path}/kills`, { body: { host: "127.0.0.100" } }),
    "HTTP: save a paste": () => send(product, "POST", "/api/incidents/pasted?title=paste", paste),
    "HTTP: upload a dump": scene.upload,
    "HTTP: scan at full speed": () => scene.scan({ fullSpeed: true }),
    "command: check --seconds 2": run(["check", redis.url, "--seconds", 2]),
    "command: diagnose": run(["diagnose", "-"], paste),
    "command: keys on a dump": run(["keys", scene.dump]),
    "command: keys --full-speed": run(["keys", redis.url, "--full-speed"]),
    "command: pool": run(["pool", "--qps", size.keys / 10, "--hold-ms", 2]),
  };

  const times = {};
  for (const [name, [page, wanted]] of Object.entries(scene.pages))
    times[`page: ${name}`] = median(
      await Array.fromAsync({ length: 3 }, () => coldLoad(browser, product, page, wanted)),
    );
  for (const [name, work] of Object.entries(quick)) times[name] = await medianTime(work, 9);
  for (const [name, work] of Object.entries(slow)) times[name] = await medianTime(work, 3, 0);
  return times;
}

await using browser = await launchBrowser();
const [small, large] = await Array.fromAsync(SIZES, (size) => measure(size, browser));
console.table(
  Object.fromEntries(
    Object.keys(small).map((name) => [
      name,
      {
        ms: Math.round(small[name]),
        "ms at ten times": Math.round(large[name]),
        growth: +(large[name] / small[name]).toFixed(1),
      },
    ]),
  ),
);
