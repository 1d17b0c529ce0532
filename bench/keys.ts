import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { formatBytes, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { cpuSeconds, fillKeys, forEach, infoNumber, saveDump } from "#tests/support/keyspace.ts";
import { BIN, launch } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { slowLinkTo } from "./slow-link.ts";
import { against, show } from "./support.ts";

// node bench/keys.ts [WORD…] times `poolglass keys` beside Redis's own tools, on the inputs whose names hold a word.

const RUNS = 3;
const UUID = "hex(i):gsub('(........)(....)(....)(....)(............).*', '%1-%2-%3-%4-%5')";
const WORDS = "hex(i):sub(1, 12):gsub('%d', function(d) return string.char(110 + d) end)";
const BINARY = "hex(i):gsub('..', function(h) return string.char(tonumber(h, 16)) end)";
const lua = (line) => (redis, count) => forEach(redis.admin, count, line);

/** Each is run at `count`, and at ten times that. */
const INPUTS = {
  "mixed keys": { count: 1e6, fill: ({ port }, count) => fillKeys(port, count), scan: true, hasTargets: true },
  "bare UUID keys": { count: 5e5, fill: lua(`r('set', (${UUID}), hex(-i))`), scan: true },
  "binary keys": { count: 5e5, fill: lua(`r('set', (${BINARY}), hex(-i))`), scan: true },
  "ids that look like words": { count: 5e5, fill: lua(`r('hset', 'by:' .. ${WORDS} .. ':cart', 'a', hex(-i))`) },
  "keys with names of 1 KB": {
    count: 3e4,
    fill: lua("local k = 'page' for j = 1, 25 do k = k .. '/' .. hex(i * 25 + j) end r('set', k, i)"),
    scan: true,
  },
  "compressed strings": { count: 1e5, fill: lua("r('set', 'doc:' .. i, hex(i):rep(50))") },
  "incompressible strings of 100 KB": {
    count: 1000,
    async fill({ admin }, count) {
      for (let i = 0; i < count; i++) await admin.set(`blob:${i}`, randomBytes(100_000));
    },
  },
  "elements in 30 sets, sorted sets and lists": {
    count: 2e5,
    fill: lua(
      "r('sadd', 's:' .. i % 10, hex(i)) r('zadd', 'z:' .. i % 10, i, hex(i)) r('rpush', 'l:' .. i % 10, hex(i))",
    ),
  },
  "fields in one hash": { count: 5.2e5, fill: lua("r('hset', 'hash', hex(i), hex(-i))"), hasTargets: true },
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

async function measure(name, { fill, scan, hasTargets }, count, isUsual) {
  const judge = (what, value, target, format = fixed) =>
    hasTargets ? against(what, value, target, format) : show(`${what}: ${format(value)}`);
  const compare = (what, [ours, peer], figure, target) =>
    judge(`${what}, ${fixed(ours(figure))} s over ${fixed(peer(figure))} s`, ours(figure) / peer(figure), target);

  await using redis = await startRedis();
  const { admin, url, port } = redis;
  await fill(redis, count);
  const dump = await saveDump(admin);
  console.log(`${formatNumber(count)} ${name} (a dump of ${formatBytes(statSync(dump).size)})`);

  const onFile = await race(keys(dump), ["redis-check-rdb", dump], admin, RUNS);
  compare("time against redis-check-rdb", onFile, "seconds", 1);
  judge("peak memory", onFile[0]("peakBytes"), 200 * 1024 ** 2, formatBytes);
  if (!scan) return;
  if (!isUsual) {
    const { seconds, peakBytes } = await time(keys(url, "--full-speed"), admin);
    return show(`--full-speed: ${fixed(seconds)} s in ${formatBytes(peakBytes)}`);
  }
  const scanRace = (to, runs) =>
    race(keys(to.url, "--full-speed"), ["redis-cli", "-p", to.port, "--memkeys"], admin, runs);
  const live = await scanRace({ url, port }, RUNS);
  compare("--full-speed time against redis-cli --memkeys", live, "seconds", 1 / 3.5);
  compare("server CPU against the same", live, "serverCpu", 0.5);
  if (!hasTargets) return;

  await using link = await slowLinkTo(port);
  compare("the same time, 1 ms away", await scanRace(link, 1), "seconds", 1 / 3.5);
  for (const [where, to] of Object.entries({ "on loopback": url, "1 ms away": link.url })) {
    await admin.config("RESETSTAT");
    const { seconds, serverCpu } = await time(keys(to), admin);
    judge(`server core, in a paced scan of ${fixed(seconds)} s ${where}`, serverCpu / seconds, 0.1, formatPercent);
    // Each page is two batches: its SCAN, and the questions about its keys.
    const batchMs = (1000 * serverCpu) / (2 * (await infoNumber(admin, "cmdstat_scan")));
    judge("server time for a mean batch", batchMs, 2, formatMilliseconds);
  }
}

for (const [name, input] of Object.entries(INPUTS)) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  await measure(name, input, input.count, true);
  await measure(name, input, 10 * input.count, false);
}
