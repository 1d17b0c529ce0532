import { addressOf, startCluster } from "#tests/support/topologies.ts";
import { expect, test } from "./fixtures.ts";

test("a cluster is added by one address, shown whole, and opened node by node", async ({ page, product }) => {
  await using cluster = await startCluster(undefined, (index) => ({ maxclients: 1000 + index * 111 }));
  const third = cluster.nodes[2];
  await third.admin.setrange("foo", 20 * 1024 ** 2, "x");
  await Promise.all(cluster.nodes.map(({ admin }) => admin.config("SET", "requirepass", "secret")));
  const soon = { timeout: 20_000 };

  await page.goto("/");
  const opener = page.getByRole("button", { name: "Add a server" });
  if (await opener.isVisible()) await opener.click();
  await page.getByLabel("Address", { exact: true }).fill(cluster.url);
  await page.getByText("User and password").click();
  await page.getByLabel("Password", { exact: true }).fill("secret");
  await page.getByRole("button", { name: "Test and add" }).click();
  await expect(page.getByRole("table", { name: "Nodes" }).getByRole("link")).toHaveCount(3, soon);
  const id = page.url().split("/").at(-1);
  const open = (tab) => page.getByRole("navigation", { name: "Server" }).getByRole("link", { name: tab }).click();

  await open("Keys");
  await page.getByRole("button", { name: "Scan the cluster" }).click();
  await expect(page.getByText(/The string foo takes/)).toBeVisible(soon);
  await open("Overview");
  await expect(page.getByText(/other primaries average .*the string foo/)).toBeVisible(soon);
  await expect(page.getByRole("button", { name: "Save as incident" })).toBeVisible(soon);
  await open("Connections");
  await expect(page.getByRole("table", { name: "Hosts" }).getByRole("rowheader")).toHaveText("127.0.0.1", soon);

  await open("Pool");
  await expect(page.getByText("keeps a pool for each node")).toBeVisible(soon);
  await page.getByRole("link", { name: addressOf(third) }).click();
  await expect(
    page.getByRole("textbox", { name: /maxclients/ }).or(page.getByRole("spinbutton", { name: /maxclients/ })),
  ).toHaveValue(/1,?222/, soon);
  await open("Keys");
  await expect(page.getByRole("button", { name: "Scan now" })).toBeVisible(soon);
  await page.getByLabel("Node", { exact: true }).selectOption("Whole cluster");
  await expect(page).toHaveURL(`/servers/${id}/keys`, soon);
  await product.request(`/api/servers/${id}`, { method: "DELETE" });
});
