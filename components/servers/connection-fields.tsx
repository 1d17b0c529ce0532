import type { ReactNode } from "react";
import { Field, InputField } from "#components/ui/field.tsx";

const VERBATIM = { autoComplete: "off", autoCapitalize: "none", spellCheck: false } as const;

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="-mt-1">
      <summary className="cursor-pointer font-medium">{title}</summary>
      <div className="mt-3 flex flex-col gap-3 border-l pl-4">{children}</div>
    </details>
  );
}

function TextField({ label, hint, name, placeholder }: Record<"label" | "hint" | "name" | "placeholder", string>) {
  return (
    <Field label={label} hint={hint}>
      {({ className, ...control }) => (
        <textarea
          {...control}
          {...VERBATIM}
          {...{ name, placeholder }}
          className={`${className} min-h-20 py-2 font-mono text-xs`}
        />
      )}
    </Field>
  );
}

const CERTIFICATE = "-----BEGIN CERTIFICATE-----";

/** What does not fit in an address. The names are those of the API. */
export function ConnectionFields() {
  return (
    <>
      <Section title="User and password">
        <InputField {...VERBATIM} label="ACL user" name="username" placeholder="default" />
        <InputField label="Password" name="password" type="password" autoComplete="new-password" />
      </Section>
      <Section title="TLS certificates">
        <TextField
          label="CA certificate"
          name="ca"
          placeholder={CERTIFICATE}
          hint="For a private CA. Only it is then trusted."
        />
        <TextField
          label="Client certificate"
          name="cert"
          placeholder={CERTIFICATE}
          hint="For a server with tls-auth-clients on."
        />
        <TextField
          label="Client key"
          name="key"
          placeholder="-----BEGIN PRIVATE KEY-----"
          hint="Stored encrypted, and never shown again."
        />
        <InputField
          {...VERBATIM}
          label="Server name (SNI)"
          name="sni"
          hint="Where the certificate has another name than the address, as through a tunnel."
        />
      </Section>
      <Section title="Cluster and Sentinel">
        <p className="wrap-anywhere text-muted text-xs">
          For a cluster, give any one node. For Sentinel, give redis+sentinel://host:26379,other:26379/mymaster.
        </p>
        <InputField {...VERBATIM} label="Sentinel ACL user" name="sentinelUsername" placeholder="default" />
        <InputField label="Sentinel password" name="sentinelPassword" type="password" autoComplete="new-password" />
        <TextField
          label="Node map"
          name="map"
          placeholder="172.18.0.2:6379=127.0.0.1:7001"
          hint="Announced=reachable, a pair to a line, for nodes in containers or behind tunnels."
        />
      </Section>
    </>
  );
}
