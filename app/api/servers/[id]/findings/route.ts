import { route } from "#app/api/handler.ts";
import { worstFirst } from "#lib/model/finding.ts";

export const GET = route({}, async ({ runtime, param }) => {
  const { nodes } = await runtime.servers.status(param("id"));
  return {
    findings: nodes
      .flatMap(({ address, findings }) => findings.map((finding) => ({ ...finding, node: address })))
      .sort(worstFirst),
    muted: nodes.flatMap(({ muted }) => muted),
    checks: nodes.flatMap(({ checks }) => checks),
  };
});
