import type { Metadata } from "next";
import { Watches } from "#components/keys/watches.tsx";

export const metadata: Metadata = { title: "Watches" };

export default function WatchesPage() {
  return <Watches />;
}
