import { expect, test } from "vitest";
import { reachable } from "#lib/redis/announced.ts";
import { clusterOf } from "#lib/redis/cluster.ts";
import { parseLocalTarget, parseTarget } from "#lib/redis/target.ts";
import { planNodes } from "#lib/runtime/node-plan.ts";

const socket = { host: "/run/redis.sock", port: null, tls: false };

test.for([
  ["unix:///run/redis.sock?password=pw", { ...socket, password: "pw" }],
  ["redis+unix://ops:pw@/run/redis.sock", { ...socket, username: "ops", password: "pw" }],
  ["/run/redis.sock", socket],
  ["redis-cli -s /run/redis.sock", socket],
  ["redis-cli -h a --sni b --insecure", { host: "a", port: 6379, tls: true, servername: "b", insecure: true }],
  [
    "rediss+sentinel://:pw@a,[::1]:5000/main/0?sentinelPassword=other",
    {
      host: "a",
      port: 26_379,
      tls: true,
      password: "pw",
      sentinelPassword: "other",
      sentinel: { name: "main", others: [{ host: "::1", port: 5000 }] },
    },
  ],
  ["redis-sentinel://a:1/0#main", { host: "a", port: 1, tls: false, sentinel: { name: "main", others: [] } }],
])("%j", ([input, target]) => {
  expect(parseTarget(input)).toEqual(target);
});

test.for([
  ["redis+sentinel://a", /Name the primary/],
  ["unix://relative.sock", /whole path/],
  ["a?map=b", /announced=reachable/],
])("%j is refused", ([input, message]) => {
  expect(() => parseTarget(input)).toThrow(message);
});

test.for([
  "a?passwordFile=x",
  "a?sentinelPasswordFile=x",
  "a?cacert=x",
  "a?cert=x",
  "a?key=x",
  "redis-cli --key x",
  "redis-cli -u a?passwordFile=x",
])("%j names a file, which a request may not", (input) => {
  expect(Object.values(parseLocalTarget(input).files)).toEqual(["x"]);
  expect(() => parseTarget(input)).toThrow(/only on Poolglass's command line/);
});

test("a map's rule with a port wins over one without", () => {
  const target = parseTarget("a?map=10.0.0.1=near,10.0.0.1:7000=far:1");
  expect(reachable(target, { host: "10.0.0.1", port: 7000 })).toEqual({ host: "far", port: 1 });
  expect(reachable(target, { host: "10.0.0.1", port: 7001 })).toEqual({ host: "near", port: 7001 });
  expect(reachable(target, { host: "10.0.0.2", port: 7000 })).toEqual({ host: "10.0.0.2", port: 7000 });
});

const VIEW = `a 10.0.0.1:7000@17000,one.example myself,master - 0 0 1 connected 0-99 200 [100-<-b]
b fd00::2:7000@17000 master - 0 0 2 connected 100-199 201-16383
c :0@0 master,fail,noaddr - 0 0 0 disconnected`;

test("a removed node's view does not count, and under TLS a node's host name does", () => {
  const { members } = clusterOf(
    ["z 10.0.0.9:7000@17000 myself,master - 0 0 0 connected", VIEW],
    parseTarget("rediss://seed"),
  );
  expect(members.map(({ endpoint, slots }) => [endpoint.host, slots])).toEqual([
    [
      "fd00::2",
      [
        [100, 199],
        [201, 16_383],
      ],
    ],
    [
      "one.example",
      [
        [0, 99],
        [200, 200],
      ],
    ],
  ]);
});

test("history follows a node to a new address, and an address to a new node", () => {
  const target = parseTarget("seed");
  const stored = (id, memberId, address) => ({ id, memberId, address, announced: address, leftAt: null });
  const nodes = [
    stored(1, "a", "10.9.9.9:7000"),
    stored(2, "old", "[fd00::2]:7000"),
    stored(3, "gone", "10.0.0.3:7000"),
  ];
  expect(planNodes(target, nodes, clusterOf([VIEW], target).members)).toMatchObject({
    changed: [
      { id: 1, address: "10.0.0.1:7000" },
      { id: 2, memberId: "b" },
    ],
    added: [],
    left: [3],
  });
});
