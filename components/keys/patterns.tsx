import { parseAsString, useQueryState } from "nuqs";
import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { type Column, numbers } from "#components/ui/columns.ts";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { drillInto, type PatternGroup, parentOf } from "#lib/keys/drill.ts";
import { formatEstimate } from "#lib/keys/key-types.ts";
import { formatBytes, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { KeyReport } from "#lib/model/keys.ts";
import { KEY_TEXT } from "./links.tsx";
import { labelOf, PatternTreemap } from "./treemap.tsx";

function columnsOf(onOpen: (prefix: string) => void): Column<PatternGroup>[] {
  function name(group: PatternGroup) {
    const text = (
      <span title={group.pattern} className={KEY_TEXT}>
        {labelOf(group)}
      </span>
    );
    return group.patterns === 1 ? (
      text
    ) : (
      <Button variant="link" onClick={() => onOpen(group.pattern)}>
        {text}
      </Button>
    );
  }
  return [
    { title: "Pattern", width: 12, value: ({ pattern }) => pattern, cell: name },
    numbers("Memory", ({ bytes }) => bytes, formatBytes),
    numbers("Keys", ({ keys }) => keys, formatNumber, 6),
    {
      title: "No TTL",
      width: 5,
      isNumber: true,
      value: ({ noTtlShare }) => noTtlShare,
      cell: ({ noTtlShare, isEstimate }) => formatEstimate(isEstimate, formatPercent(noTtlShare)),
    },
  ];
}

export function Patterns({ report: { patterns } }: { report: KeyReport }) {
  const [prefix, setPrefix] = useQueryState("prefix", parseAsString.withDefault("").withOptions({ history: "push" }));
  const [sort, onSort] = useState("-Memory");
  const groups = drillInto(patterns, prefix);
  const sampled = groups.some(({ isEstimate }) => isEstimate) ? " ~ is estimated from a sample." : "";
  return (
    <Card
      title={prefix ? `Patterns under ${prefix}` : "Patterns"}
      hint={`Ids are folded into *. Open one that ends in … to see what it holds.${sampled}`}
      actions={prefix && <Button onClick={() => setPrefix(parentOf(patterns, prefix))}>Up a level</Button>}
    >
      <div className="grid items-start gap-3 lg:grid-cols-2">
        <PatternTreemap groups={groups} onOpen={setPrefix} />
        <VirtualTable
          label="Patterns"
          height={320}
          rows={groups}
          columns={columnsOf(setPrefix)}
          {...{ sort, onSort }}
        />
      </div>
    </Card>
  );
}
