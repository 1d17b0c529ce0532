import type { Metadata } from "next";
import { Changes } from "#components/pool/changes.tsx";
import { ByScope } from "#components/servers/by-scope.tsx";
import { NodeTable } from "#components/servers/node-table.tsx";

export const metadata: Metadata = { title: "Did it work?" };

export default function ChangesPage() {
  return (
    <ByScope whole={<NodeTable page="/pool/changes" hint="Changes are marked and compared on one node." />}>
      <Changes />
    </ByScope>
  );
}
