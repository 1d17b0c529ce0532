#!/usr/bin/env node
// Prints a seeded, mixed keyspace as RESP:  fill-keys 1000000 [SEED] | redis-cli -p PORT --pipe
// Mostly sessions, cached JSON and small hashes, with one planted big key of each type ("big:*").
const count = Number(process.argv[2] ?? 1_000_000);
let state = Number(process.argv[3] ?? 1);
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const below = (n) => Math.floor(random() * n);
const hex = (n) =>
  Array.from({ length: n / 8 }, () =>
    below(2 ** 32)
      .toString(16)
      .padStart(8, "0"),
  ).join("");
const many = (n, make) => Array.from({ length: n }, (_, i) => make(i)).flat();
const json = (n) => JSON.stringify(many(n, (i) => ({ sku: below(1e6), title: `item ${hex(8)}`, rank: i })));

function* commands() {
  for (let i = 0; i < count; i++) {
    const pick = random();
    if (pick < 0.35) yield ["SET", `session:${hex(32)}`, hex(64), "EX", 864_000 + below(864_000)];
    else if (pick < 0.55) yield ["SET", `cache:product:${i}:detail`, json(1 + below(8))];
    else if (pick < 0.65) yield ["SET", `counter:page:${i}`, below(1e6)];
    else if (pick < 0.85) yield ["HSET", `user:${i}:profile`, ...many(2 + below(10), (f) => [`f${f}`, hex(16)])];
    else if (pick < 0.9) yield ["RPUSH", `feed:${i}`, ...many(1 + below(30), () => below(1e9))];
    else if (pick < 0.95) yield ["SADD", `tags:${i}`, ...many(1 + below(12), () => hex(8))];
    else yield ["ZADD", `rank:{${i}}:daily`, ...many(1 + below(20), () => [below(1e4), hex(8)])];
  }
  yield ["SET", "big:string", json(40_000)];
  for (let batch = 0; batch < 100; batch++) {
    const at = batch * 1000;
    yield ["HSET", "big:hash", ...many(1000, (i) => [`f${at + i}`, hex(32)])];
    yield ["RPUSH", "big:list", ...many(1000, () => hex(32))];
    yield ["SADD", "big:set", ...many(1000, (i) => `fan:${at + i}`)];
    yield ["ZADD", "big:zset", ...many(1000, (i) => [at + i, `player:${at + i}`])];
    for (let i = 1; i <= 200; i++) yield ["XADD", "big:stream", `${at + i}-0`, "event", hex(32)];
  }
}

let chunk = "";
for (const command of commands()) {
  chunk += `*${command.length}\r\n${command.map((part) => `$${String(part).length}\r\n${part}\r\n`).join("")}`;
  if (chunk.length < 1 << 16) continue;
  if (!process.stdout.write(chunk)) await new Promise((resume) => process.stdout.once("drain", resume));
  chunk = "";
}
process.stdout.write(chunk);
