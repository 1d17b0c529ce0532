import { Watches } from "#components/keys/watches.tsx";

export default function WatchesPage() {
  return <Watches />;
}
