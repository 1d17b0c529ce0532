import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { ServerFrame } from "#components/servers/server-frame.tsx";

type Props = LayoutProps<"/servers/[id]">;

const loadServer = ({ params }: Props) => load(async ({ servers }) => servers.status((await params).id));

export const generateMetadata = async (props: Props): Promise<Metadata> => ({ title: (await loadServer(props)).name });

export default async function ServerLayout(props: Props) {
  const server = await loadServer(props);
  return (
    <ServerFrame key={server.id} initial={server}>
      {props.children}
    </ServerFrame>
  );
}
