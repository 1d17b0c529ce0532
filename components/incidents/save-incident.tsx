"use client";

import { useRouter } from "next/navigation";
import { ActionForm } from "#components/ui/action-form.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { titleOf } from "#lib/findings/account.ts";
import type { Finding } from "#lib/model/finding.ts";

/** The worst of `findings`, and `where`, suggest a title. */
type Props = { findings: Finding[]; where: string; save: (title: string) => Promise<{ id: string }> };

export function SaveIncident({ findings, where, save }: Props) {
  const router = useRouter();
  const create = async ({ title = "" }: Record<string, string>) => router.push(`/incidents/${(await save(title)).id}`);
  return (
    <DialogButton label="Save as incident" variant="primary">
      {() => (
        <ActionForm action={create} label="Save" pendingLabel="Saving…">
          <InputField
            label="Title"
            name="title"
            required
            maxLength={200}
            defaultValue={titleOf(findings[0], where)}
            hint="What this page shows is frozen, kept until you delete it, and can be shared by link."
          />
        </ActionForm>
      )}
    </DialogButton>
  );
}
