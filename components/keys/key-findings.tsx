import { FindingCard } from "#components/findings/finding-card.tsx";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { Link } from "#components/ui/link.tsx";
import type { KeyFinding } from "#lib/keys/harm.ts";
import { printableKey } from "#lib/model/printable.ts";
import { inspectorPage } from "./links.tsx";

function Commands({ finding }: { finding: KeyFinding }) {
  return (
    <DialogButton forViewers variant="link" label="Commands to copy" title="Commands for redis-cli">
      {() => (
        <div className="flex flex-col gap-2">
          {finding.commands.map(({ purpose, command }) => (
            <CodeBlock key={purpose} caption={purpose}>
              {command}
            </CodeBlock>
          ))}
          <p className="mt-2 text-muted">Poolglass runs none of these. What you delete cannot be brought back.</p>
        </div>
      )}
    </DialogButton>
  );
}

export function KeyFindings({ findings, serverId }: { findings: KeyFinding[]; serverId?: string | undefined }) {
  return (
    <ul aria-label="Big keys, their harm and their fix" className="flex flex-col gap-2 empty:hidden">
      {findings.map((finding, rank) => (
        <FindingCard
          key={`${finding.db} ${finding.keyBase64} ${finding.magnitude}`}
          finding={finding}
          isFolded={rank > 0}
        >
          {finding.commands.length > 0 && <Commands finding={finding} />}
          {serverId && finding.commands.length > 0 && (
            <Link
              href={inspectorPage(serverId, {
                db: finding.db,
                key: printableKey(Uint8Array.fromBase64(finding.keyBase64)),
              })}
            >
              Inspect
            </Link>
          )}
        </FindingCard>
      ))}
    </ul>
  );
}
