"use client";

import { useRouter } from "next/navigation";
import { AclLine } from "#components/access/acl-line.tsx";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { InputField, VERBATIM } from "#components/ui/field.tsx";
import { ConnectionFields } from "./connection-fields.tsx";

export function AddServerForm() {
  const router = useRouter();
  async function add({ name, ...fields }: Record<string, string>) {
    const { id } = await callApi<{ id: string }>("/api/servers", "POST", {
      ...fields,
      name: name?.trim() || undefined,
    });
    router.push(`/servers/${id}`);
  }
  return (
    <ActionForm action={add} label="Test and add" pendingLabel="Testing…">
      <InputField
        label="Address"
        name="url"
        required
        {...VERBATIM}
        placeholder="redis://:password@cache.internal:6379"
        hint="A redis://, rediss://, redis+sentinel:// or unix:// URL, host:port, or a redis-cli command line. The password is stored encrypted."
      />
      <InputField label="Name (optional)" name="name" autoComplete="off" maxLength={200} placeholder="checkout-cache" />
      <div className="flex flex-col gap-2">
        <ConnectionFields />
        <AclLine />
      </div>
    </ActionForm>
  );
}
