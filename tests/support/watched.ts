/** Adds a server to a running product, and gives short ways to ask about it. */
export async function watchedBy(product, url) {
  const { id } = await product.api("/api/servers", { body: { url } });
  const path = `/api/servers/${id}`;
  const node = async () => (await product.api(path)).nodes[0];
  return {
    id,
    path,
    node,
    state: async () => (await node()).state,
    rules: async () => (await node()).findings.map(({ rule }) => rule),
    sampleTimes: async (query = "") =>
      (await product.api(`${path}/samples${query}`)).points
        .filter((point) => point.connectedClients !== null)
        .map(({ at }) => at),
  };
}
