import { Disclosure } from "#components/ui/disclosure.tsx";
import { CodeField, InputField, VERBATIM } from "#components/ui/field.tsx";

const CERTIFICATE = "-----BEGIN CERTIFICATE-----";

/** What does not fit in an address. The names are those of the API. */
export function ConnectionFields() {
  return (
    <>
      <Disclosure title="User and password">
        <InputField {...VERBATIM} label="ACL user" name="username" placeholder="default" />
        <InputField label="Password" name="password" type="password" autoComplete="new-password" />
      </Disclosure>
      <Disclosure title="TLS certificates">
        <CodeField
          label="CA certificate"
          name="ca"
          placeholder={CERTIFICATE}
          hint="For a private CA. Only it is then trusted."
        />
        <CodeField
          label="Client certificate"
          name="cert"
          placeholder={CERTIFICATE}
          hint="For a server with tls-auth-clients on."
        />
        <CodeField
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
      </Disclosure>
      <Disclosure title="Cluster and Sentinel">
        <p className="wrap-anywhere text-muted text-xs">
          For a cluster, give any one node. For Sentinel, give redis+sentinel://host:26379,other:26379/mymaster.
        </p>
        <InputField {...VERBATIM} label="Sentinel ACL user" name="sentinelUsername" placeholder="default" />
        <InputField label="Sentinel password" name="sentinelPassword" type="password" autoComplete="new-password" />
        <CodeField
          label="Node map"
          name="map"
          placeholder="172.18.0.2:6379=127.0.0.1:7001"
          hint="Announced=reachable, a pair to a line, for nodes in containers or behind tunnels."
        />
      </Disclosure>
    </>
  );
}
