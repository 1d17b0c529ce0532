import { Sparkline } from "#components/charts/sparkline.tsx";
import { orDash } from "#components/ui/columns.ts";
import { Link } from "#components/ui/link.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import { acrossNodes } from "#lib/connections/whole-cluster.ts";
import { headlineOf } from "#lib/findings/headline.ts";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { ServerStatus } from "#lib/model/server.ts";
import { describeNodes } from "./describe-nodes.ts";

const FIGURES = [
  ["New conns/s", "newConnectionsPerSecond", formatNumber],
  ["Commands/s", "commandsPerSecond", formatNumber],
  ["Connections", "connectedClients", formatNumber],
  ["CPU", "cpuShare", formatPercent],
] as const;

export function ServerRow({ server }: { server: ServerStatus }) {
  const { tone, sentence, more } = headlineOf(server);
  const { kind, nodes } = server;
  // Behind Sentinel the first node is the primary, and stands for the set.
  const counted = nodes.slice(0, kind === "cluster" ? undefined : 1).filter(({ state }) => state.kind === "up");
  const trend = Array.from({ length: Math.max(0, ...counted.map((node) => node.trend.length)) }, (_, ago) =>
    acrossNodes(
      "newConnectionsPerSecond",
      counted.map((node) => node.trend.at(-1 - ago)),
    ),
  ).reverse();
  const product = nodes.find((node) => node.product)?.product;
  return (
    <li className="relative flex flex-wrap items-center gap-x-6 gap-y-3 p-4 hover:bg-sunken/50">
      <div className="flex min-w-0 grow basis-80 gap-3">
        <StatusIcon tone={tone} />
        <div className="wrap-anywhere min-w-0">
          <Link href={`/servers/${server.id}`} className="font-semibold after:absolute after:inset-0">
            {server.name}
          </Link>
          <span className="ml-2 text-muted text-xs">
            {[product, describeNodes(server)].filter(Boolean).join(" · ")}
          </span>
          <p>
            {sentence} {more > 0 && <span className="text-muted">And {formatCount(more, "more finding")}.</span>}
          </p>
        </div>
      </div>
      <div className="hidden sm:block" title="New connections in the last minute">
        <Sparkline label="New connections in the last minute" values={trend} />
      </div>
      <dl className="flex grow justify-between gap-3 sm:grow-0">
        {FIGURES.map(([label, metric, format]) => (
          <div key={label} className="sm:w-20 sm:text-right">
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-medium tabular-nums">
              {orDash(
                acrossNodes(
                  metric,
                  counted.map(({ latest }) => latest?.[metric]),
                ),
                format,
              )}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
