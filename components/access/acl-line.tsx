"use client";

import { useState } from "react";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { Disclosure } from "#components/ui/disclosure.tsx";
import { Select } from "#components/ui/field.tsx";
import { ACL_VERSIONS, type AclVersion, aclLine } from "#lib/model/acl.ts";

export function AclLine() {
  const [version, setVersion] = useState<AclVersion>("7.0");
  return (
    <Disclosure title="Make a least-privilege user for Poolglass">
      <p className="text-muted">It can read no value and change nothing. Killing connections needs +client|kill too.</p>
      <Select
        label="Server version"
        className="self-start"
        value={version}
        options={Object.entries(ACL_VERSIONS)}
        onPick={(value) => setVersion(value as AclVersion)}
      />
      <CodeBlock>{aclLine(version)}</CodeBlock>
    </Disclosure>
  );
}
