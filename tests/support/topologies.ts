import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { temporaryDirectory } from "./product.ts";
import { startRedis } from "./redis.ts";

// Each server adds an exit handler, and several clusters run at once.
process.setMaxListeners(50);

export async function until(isMet) {
  const deadline = Date.now() + 40_000;
  while (!(await isMet().catch(() => false))) {
    if (Date.now() > deadline) throw new Error(`Never met: ${isMet}`);
    await sleep(50);
  }
}

export const addressOf = ({ port }) => `127.0.0.1:${port}`;
const SYNC_AT_ONCE = { "repl-diskless-sync-delay": 0 };
const isInStep = async ({ admin }) => (await admin.info("replication")).includes("master_link_status:up");

export async function startReplica(primary, settings = {}) {
  await primary.admin.config("SET", "repl-diskless-sync-delay", 0);
  const replica = await startRedis({ replicaof: `127.0.0.1 ${primary.port}`, ...SYNC_AT_ONCE, ...settings });
  await until(() => isInStep(replica));
  await until(async () => (await primary.admin.info("replication")).includes(`port=${replica.port},state=online`));
  return replica;
}

const EVEN = [
  [0, 5460],
  [5461, 10_922],
  [10_923, 16_383],
];

/** A primary for each range of slots. `settingsOf` takes a node's index. */
export async function startCluster(ranges = EVEN, settingsOf = () => ({})) {
  const nodes = [];
  // Until it is whole, a failure stops the nodes that have started.
  await using starting = new AsyncDisposableStack();
  const started = starting.use(new AsyncDisposableStack());
  async function join(range) {
    const node = await startRedis({
      "cluster-enabled": "yes",
      "cluster-port": await freePort(),
      ...SYNC_AT_ONCE,
      ...settingsOf(nodes.length),
    });
    started.use(node);
    const id = await node.admin.cluster("MYID");
    const [, busPort] = /@(\d+)/.exec(await node.admin.cluster("NODES"));
    const slots = range && Array.from({ length: range[1] - range[0] + 1 }, (_, index) => range[0] + index);
    if (slots) await node.admin.cluster("ADDSLOTS", ...slots);
    for (const other of nodes) await node.admin.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.busPort);
    nodes.push({ ...node, id, busPort });
    return nodes.at(-1);
  }
  const allSee = (command, text) =>
    until(async () =>
      (await Promise.all(nodes.map(({ admin }) => admin.cluster(command)))).every((reply) => reply.includes(text)),
    );
  for (const range of ranges) await join(range);
  await allSee("INFO", "cluster_state:ok");
  starting.move();
  return {
    nodes,
    url: nodes[0].url,
    async addReplica(primary) {
      const replica = await join();
      await until(() => replica.admin.cluster("REPLICATE", primary.id));
      await until(() => isInStep(replica));
      await allSee("NODES", `slave ${primary.id}`);
      return replica;
    },
    /** With the keys in it. */
    async moveSlot(slot, from, to) {
      await to.admin.cluster("SETSLOT", slot, "IMPORTING", from.id);
      await from.admin.cluster("SETSLOT", slot, "MIGRATING", to.id);
      for (const key of await from.admin.cluster("GETKEYSINSLOT", slot, 100))
        await from.admin.migrate("127.0.0.1", to.port, key, 0, 5000);
      for (const { admin } of [to, from]) await admin.cluster("SETSLOT", slot, "NODE", to.id);
    },
    [Symbol.asyncDispose]: () => started.disposeAsync(),
  };
}

/** A real Sentinel that knows `primary` as "main". `lines` are further lines of sentinel.conf. */
export async function startSentinel(primary, { password, lines = [] } = {}) {
  const directory = temporaryDirectory();
  const port = await freePort();
  const file = `${directory.path}/sentinel.conf`;
  const settings = [
    `port ${port}`,
    "bind 127.0.0.1",
    `dir ${directory.path}`,
    `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
  ];
  writeFileSync(file, [...settings, ...(password ? [`requirepass ${password}`] : []), ...lines].join("\n"));
  const child = spawn("redis-server", [file, "--sentinel"], { stdio: "ignore" });
  const closed = once(child, "close");
  const admin = new Redis({
    port,
    host: "127.0.0.1",
    password,
    protocol: 2,
    disableClientInfo: true,
    enableReadyCheck: false,
  }).on("error", () => {});
  await until(() => admin.ping());
  async function stop() {
    admin.disconnect();
    child.kill("SIGKILL");
    await closed;
    directory.remove();
  }
  return { port, pid: child.pid, admin, stop, [Symbol.asyncDispose]: stop };
}

/** A private CA. `issue` gives the paths of a certificate and its key. */
export function privateCa() {
  const directory = temporaryDirectory();
  function create(name, ...more) {
    const [cert, key] = ["crt", "key"].map((kind) => `${directory.path}/${name}.${kind}`);
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(" ");
    execFileSync("openssl", [...request, "-subj", `/CN=${name}`, "-keyout", key, "-out", cert, ...more], {
      stdio: "ignore",
    });
    return { cert, key };
  }
  const root = create(`ca-${crypto.randomUUID()}`);
  const issue = (name) =>
    create(
      name,
      "-CA",
      root.cert,
      "-CAkey",
      root.key,
      "-addext",
      `subjectAltName=DNS:${name}`,
      "-addext",
      "basicConstraints=CA:false",
    );
  return { ...directory, cert: root.cert, issue, text: (path) => readFileSync(path, "utf8") };
}
