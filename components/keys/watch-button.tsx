import { useState } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { callApi, useAction } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Link } from "#components/ui/link.tsx";
import type { KeyWatch } from "#lib/model/key-watch.ts";
import { keysApi, keysPage } from "./links.tsx";

type Props = { serverId: string; watch: Omit<KeyWatch, "id" | "usesPfcount"> };

export function WatchButton({ serverId, watch }: Props) {
  const { run, pending, error } = useAction();
  const [isWatched, setWatched] = useState(false);
  if (!useIsAdmin()) return null;
  if (isWatched) return <Link href={`${keysPage(serverId)}/watches`}>See chart</Link>;
  const start = () => callApi(`${keysApi(serverId)}/watches`, "POST", watch).then(() => setWatched(true));
  return (
    <>
      <Button variant="link" aria-label={`Watch ${watch.key}`} disabled={pending} onClick={() => run(start)}>
        Watch
      </Button>
      {error && (
        <Dialog title="Not watched" onClose={() => run(async () => {})}>
          <p className="whitespace-normal">{error}</p>
        </Dialog>
      )}
    </>
  );
}
