import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { Fleet } from "#components/servers/fleet.tsx";

export const metadata: Metadata = { title: "Fleet" };

export default async function FleetPage() {
  return <Fleet initial={await load(({ servers }) => servers.fleet())} />;
}
