"use client";

import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi, useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Row, RowList } from "#components/ui/row-list.tsx";
import { ShownOnce } from "#components/ui/shown-once.tsx";
import type { Grant, Team } from "#lib/model/team.ts";

function useTeam() {
  const { data, mutate } = useApi<Team>("/api/team");
  const change = <T,>(path: string, method: string, body?: object) =>
    callApi<T>(`/api/team/${path}`, method, body).finally(() => mutate());
  return { team: data, change };
}

const ROLES = { viewer: "Viewer: reads everything, changes nothing", admin: "Admin" };

const GRANTS = {
  invitations: {
    title: "Invitations",
    hint: "The link lets one person choose a password, within seven days.",
    name: "User name",
    add: "Invite",
    secret: "Invitation link",
  },
  tokens: {
    title: "API tokens",
    hint: "For scripts. Only a hash is kept.",
    name: "Token name",
    add: "Create token",
    secret: "Token",
  },
};

function Grants({ kind }: { kind: keyof typeof GRANTS }) {
  const { team, change } = useTeam();
  const [secret, setSecret] = useState<string>();
  const wording = GRANTS[kind];
  async function add(fields: object) {
    const made = await change<{ url?: string; secret?: string }>(kind, "POST", fields);
    setSecret(made.url ?? made.secret);
  }
  const detailOf = ({ role, expiresAt }: Grant) => (
    <>
      {role}
      {expiresAt && (
        <>
          , until <LocalTime at={expiresAt} style="day" />
        </>
      )}
    </>
  );
  return (
    <Card title={wording.title} hint={wording.hint}>
      <div className="flex flex-col gap-4">
        <RowList label={wording.title}>
          {team?.[kind].map((grant) => (
            <Row
              key={grant.id}
              title={grant.name}
              detail={detailOf(grant)}
              actions={{ Revoke: () => change(`${kind}/${grant.id}`, "DELETE") }}
            />
          ))}
        </RowList>
        {secret && <ShownOnce label={wording.secret} secret={secret} />}
        <ActionForm label={wording.add} action={add}>
          <div className="grid gap-4 sm:grid-cols-2">
            <InputField label={wording.name} name="name" required autoComplete="off" />
            <SelectField label="Role" name="role" options={Object.entries(ROLES)} />
          </div>
        </ActionForm>
      </div>
    </Card>
  );
}

export function TeamSettings() {
  const { team, change } = useTeam();
  return (
    <>
      <Card title="Members" hint="For a forgotten password, run poolglass reset-password NAME on this machine.">
        <RowList label="Members">
          {team?.members.map(({ id, name, role, isSso }) => {
            const other = role === "admin" ? "viewer" : "admin";
            const setRole = { [`Make ${other}`]: () => change(`members/${id}`, "PATCH", { role: other }) };
            // The provider's lists decide a single sign-on user's role at every sign-in.
            const actions = { ...(!isSso && setRole), Remove: () => change(`members/${id}`, "DELETE") };
            return (
              <Row key={id} title={name} detail={`${role}${isSso ? ", by single sign-on" : ""}`} actions={actions} />
            );
          })}
        </RowList>
      </Card>
      <Grants kind="invitations" />
      <Grants kind="tokens" />
    </>
  );
}
