import { formatBytes, formatMilliseconds } from "#lib/model/format.ts";
import { clientLine } from "#tests/support/fixtures.ts";
import { poolglass } from "#tests/support/product.ts";
import { against, medianTime, show } from "./support.ts";

// `poolglass diagnose` at two sizes, to show that time follows size whatever the text is.

const row = (id) =>
  `${clientLine({ id, addr: `10.${id % 7}.${id % 251}.1:${id % 60_000}`, idle: id % 999 })} laddr=10.0.0.5:6379 obl=0 oll=0 tot-mem=1920 events=r user=default resp=2`;

const TEXTS = {
  "a client list": (index) => `${row(index)}\n`,
  "a list wrapped at 80 columns": (index) => `${row(index).replace(/.{80}/g, "$&\n")}\n`,
  "a list in one quoted string": (index) => `${row(index)}\\n`,
  "INFO, over and over": (index) => `uptime_in_seconds:${index}\r\nconnected_clients:5\r\nused_memory:${index}\r\n`,
  "prose that is neither": () => "The pool runs dry about once a day, addr and idle aside.\n",
  "one line of backslashes": () => "\\".repeat(100),
};

const SMALL = {
  "--help": () => poolglass(["--help"]),
  "diagnose on 100 rows": () =>
    poolglass(["diagnose", "-"], { input: Array.from({ length: 100 }, (_, id) => row(id)).join("\n") }),
  "diagnose on a pool's config": () =>
    poolglass(["diagnose", "-"], { input: "spring:\n  redis.jedis.pool.max-active: 150\n" }),
};

for (const [name, run] of Object.entries(SMALL)) against(name, await medianTime(run, 9), 200, formatMilliseconds);
for (const [name, piece] of Object.entries(TEXTS)) {
  const times = [];
  for (const bytes of [3 * 1024 ** 2, 30 * 1024 ** 2]) {
    let input = "";
    for (let index = 0; input.length < bytes; index++) input += piece(index);
    const startedAt = performance.now();
    await poolglass(["diagnose", "-", "--json"], { input });
    times.push(`${formatBytes(bytes)} in ${formatMilliseconds(performance.now() - startedAt)}`);
  }
  show(`${name}: ${times.join(", ")}`);
}
