"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { callApi } from "#components/ui/api.ts";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { SharePanel } from "./share-panel.tsx";

const REFRESH_MS = 10_000;

export function IncidentActions({ id, isOpen }: { id: string; isOpen: boolean }) {
  const router = useRouter();
  useEffect(() => {
    const timer = isOpen ? setInterval(() => router.refresh(), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [isOpen, router]);
  return (
    <>
      <ConfirmButton
        label="Delete"
        action={() => callApi(`/api/incidents/${id}`, "DELETE").then(() => router.push("/incidents"))}
      >
        Delete this incident? Its links stop working, and this cannot be undone.
      </ConfirmButton>
      <DialogButton label="Share" title="Share by link" variant="primary">
        {() => <SharePanel id={id} />}
      </DialogButton>
    </>
  );
}
