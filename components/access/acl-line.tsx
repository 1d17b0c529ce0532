"use client";

import { useState } from "react";
import { CopyButton } from "#components/ui/copy-button.tsx";
import { controlClass } from "#components/ui/field.tsx";
import { ACL_VERSIONS, type AclVersion, aclLine } from "#lib/model/acl.ts";

export function AclLine() {
  const [version, setVersion] = useState<AclVersion>("7.0");
  return (
    <details>
      <summary className="link">Make a least-privilege user for Poolglass</summary>
      <div className="mt-2 flex flex-col gap-2">
        <p className="text-muted">
          It can read no value and change nothing. Killing connections needs +client|kill too.
        </p>
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs">{aclLine(version)}</pre>
        <div className="flex gap-2">
          <select
            aria-label="Server version"
            className={controlClass}
            value={version}
            onChange={(event) => setVersion(event.target.value as AclVersion)}
          >
            {Object.entries(ACL_VERSIONS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          <CopyButton text={aclLine(version)} />
        </div>
      </div>
    </details>
  );
}
