"use client";

import { useRouter } from "next/navigation";
import { callApi } from "#components/ui/api.ts";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { SharePanel } from "./share-panel.tsx";

export function IncidentActions({ id }: { id: string }) {
  const router = useRouter();
  const path = `/api/incidents/${id}`;
  return (
    <div className="flex gap-2 print:hidden">
      <ConfirmButton label="Delete" action={() => callApi(path, "DELETE").then(() => router.push("/incidents"))}>
        Delete this incident? Its links stop working, and this cannot be undone.
      </ConfirmButton>
      <DialogButton label="Share" title="Share by link" variant="primary">
        {() => <SharePanel path={`${path}/shares`} />}
      </DialogButton>
    </div>
  );
}
