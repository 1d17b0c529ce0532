import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";
import { worstFirst } from "#lib/model/finding.ts";

export const GET = route({ query: nodeQuery }, async ({ runtime: { servers }, param, query }) => {
  const named = await servers.nodeIdsOf(param("id"), query.node);
  const nodes = (await servers.status(param("id"))).nodes.filter(({ id }) => named.includes(id));
  return {
    findings: nodes
      .flatMap(({ address, findings }) => findings.map((finding) => ({ ...finding, node: address })))
      .sort(worstFirst),
    muted: nodes.flatMap(({ muted }) => muted),
    checks: nodes.flatMap(({ checks }) => checks),
  };
});
