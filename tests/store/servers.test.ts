import { expect, test } from "vitest";
import { listServers, saveServer } from "#lib/store/servers.ts";
import { openTestStore } from "#tests/support/store.ts";

test("more servers are listed than a query may have parameters", async () => {
  await using store = await openTestStore();
  for (let port = 2; port <= 1100; port++) await saveServer(store.db, { host: "127.0.0.1", port, tls: false });
  const all = await listServers(store.db);
  expect(all.filter(({ address, nodes }) => nodes[0].address === address)).toHaveLength(1100);
  const ids = all.slice(1).map(({ id }) => id);
  expect((await listServers(store.db, ids)).map(({ id }) => id).sort()).toEqual(ids.toSorted());
});
