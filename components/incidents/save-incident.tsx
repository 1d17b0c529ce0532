"use client";

import { useRouter } from "next/navigation";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { DialogButton } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";

/** `save` is the request that creates it, but for the title. */
type Props = { suggestedTitle: string; save: { path: string; body: object } };

function SaveForm({ suggestedTitle, save }: Props) {
  const router = useRouter();
  async function create({ title }: Record<string, string>) {
    const { id } = await callApi<{ id: string }>(save.path, "POST", { ...save.body, title });
    router.push(`/incidents/${id}`);
  }
  return (
    <ActionForm action={create} label="Save" pendingLabel="Saving…">
      <InputField
        label="Title"
        name="title"
        required
        maxLength={200}
        defaultValue={suggestedTitle.replace(/^./, (letter) => letter.toUpperCase())}
        hint="What this page shows is frozen, kept until you delete it, and can be shared by link."
      />
    </ActionForm>
  );
}

export function SaveIncident(props: Props) {
  return (
    <DialogButton label="Save as incident" variant="primary">
      {() => <SaveForm {...props} />}
    </DialogButton>
  );
}
