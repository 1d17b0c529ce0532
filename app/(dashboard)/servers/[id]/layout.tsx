import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { ServerFrame } from "#components/servers/server-frame.tsx";
import { parseRef } from "#lib/model/topology.ts";

type Props = LayoutProps<"/servers/[id]">;

const loadServer = ({ params }: Props) => load(async ({ servers }) => servers.status((await params).id));

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { name } = await loadServer(props);
  return { title: { default: name, template: `%s · ${name} · Poolglass` } };
}

export default async function ServerLayout(props: Props) {
  const server = await loadServer(props);
  return (
    <ServerFrame key={server.id} initial={server} nodeId={parseRef((await props.params).id).nodeId}>
      {props.children}
    </ServerFrame>
  );
}
