import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { formatBytes, formatMilliseconds, formatPercent } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { cpuSeconds, fillKeys, forEach, infoNumber, saveDump } from "#tests/support/keyspace.ts";
import { BIN, launch } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { against } from "./support.ts";

// node bench/keys.ts [WORD…] times `poolglass keys` beside Redis's own tools, on the inputs whose names hold a word.

const RUNS = 3;
const UUID = "hex(i):gsub('(........)(....)(....)(....)(............).*', '%1-%2-%3-%4-%5')";
const WORDS = "hex(i):sub(1, 12):gsub('%d', function(d) return string.char(110 + d) end)";
const BINARY = "hex(i):gsub('..', function(h) return string.char(tonumber(h, 16)) end)";
const lua = (count, line) => (redis) => forEach(redis.admin, count, line);

const INPUTS = {
  "fill-keys 1,000": { fill: ({ port }) => fillKeys(port, 1000), scan: true },
  "fill-keys 1,000,000": { fill: ({ port }) => fillKeys(port, 1e6), scan: true, paced: true, hasTargets: true },
  "bare UUID keys": { fill: lua(1e6, `r('set', (${UUID}), hex(-i))`), scan: true },
  "binary keys": { fill: lua(1e6, `r('set', (${BINARY}), hex(-i))`), scan: true },
  "ids that look like words": { fill: lua(1e6, `r('hset', 'by:' .. ${WORDS} .. ':cart', 'a', hex(-i))`) },
  "1 KB keys": {
    fill: lua(1e5, "local k = 'page' for j = 1, 25 do k = k .. '/' .. hex(i * 25 + j) end r('set', k, i)"),
  },
  "compressed values": { fill: lua(2e5, "r('set', 'doc:' .. i, hex(i):rep(50))") },
  "incompressible 100 KB values": {
    fill: async ({ admin }) => {
      for (let i = 0; i < 4000; i++) await admin.set(`blob:${i}`, randomBytes(100_000));
    },
  },
  "one 400 MB hash": { fill: lua(5.2e6, "r('hset', 'hash', hex(i), hex(-i))"), hasTargets: true, runs: 1 },
  "fill-keys 10,000,000": { fill: ({ port }) => fillKeys(port, 1e7), hasTargets: true, runs: 1 },
};

const REPORT_PEAK =
  "--import=data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
const keys = (...args) => [process.execPath, REPORT_PEAK, BIN, "keys", "--json", ...args];

async function time(command, admin) {
  const cpuBefore = await cpuSeconds(admin);
  const startedAt = performance.now();
  const { status, stderr } = await launch(command).ended;
  const seconds = (performance.now() - startedAt) / 1000;
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  return { seconds, serverCpu: (await cpuSeconds(admin)) - cpuBefore, peakBytes: Number(stderr) * 1024 };
}

/** The two take turns, so that a busy moment on the machine falls on both. */
async function race(ours, theirs, admin, runs) {
  const results = await Array.fromAsync({ length: runs }, async () => [
    await time(ours, admin),
    await time(theirs, admin),
  ]);
  const middle = (side) => (figure) => median(results.map((pair) => pair[side][figure]));
  return [middle(0), middle(1)];
}

const fixed = (number) => number.toFixed(2);
const words = process.argv.slice(2);

for (const [name, { fill, scan, paced, hasTargets, runs = RUNS }] of Object.entries(INPUTS)) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  const show = (what, value, target, format = fixed) =>
    hasTargets ? against(what, value, target, format) : console.log(`        ${what}: ${format(value)}`);
  const compare = (what, [ours, peer], figure, target) =>
    show(`${what}, ${fixed(ours(figure))} s over ${fixed(peer(figure))} s`, ours(figure) / peer(figure), target);

  await using redis = await startRedis();
  const { admin, url, port } = redis;
  await fill(redis);
  const dump = await saveDump(admin);
  console.log(`${name} (a dump of ${formatBytes(statSync(dump).size)})`);

  const onFile = await race(keys(dump), ["redis-check-rdb", dump], admin, runs);
  compare("time against redis-check-rdb", onFile, "seconds", 1);
  show("peak memory", onFile[0]("peakBytes"), 200 * 1024 ** 2, formatBytes);
  if (scan) {
    const live = await race(keys(url, "--full-speed"), ["redis-cli", "-p", port, "--memkeys"], admin, runs);
    compare("--full-speed time against redis-cli --memkeys", live, "seconds", 1 / 3.5);
    compare("server CPU against the same", live, "serverCpu", 0.5);
  }
  if (paced) {
    await admin.config("RESETSTAT");
    const { seconds, serverCpu } = await time(keys(url), admin);
    show(`server core, in a paced scan of ${fixed(seconds)} s`, serverCpu / seconds, 0.1, formatPercent);
    // Each page is two batches: its SCAN, and the questions about its keys.
    show(
      "server time for a mean batch",
      (1000 * serverCpu) / (2 * (await infoNumber(admin, "cmdstat_scan"))),
      2,
      formatMilliseconds,
    );
  }
}
