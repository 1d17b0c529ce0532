import Link from "next/link";
import { useState } from "react";
import { FindingCard } from "#components/findings/finding-card.tsx";
import { CopyButton } from "#components/ui/copy-button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { KeyFinding } from "#lib/keys/harm.ts";
import { printableKey } from "#lib/model/printable.ts";
import { inspectorPage, KEY_TEXT } from "./links.tsx";

function Commands({ finding }: { finding: KeyFinding }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        Commands to copy
      </button>
      {isOpen && (
        <Dialog title="Commands for redis-cli" onClose={() => setOpen(false)}>
          <ul className="flex flex-col gap-3">
            {finding.commands.map(({ purpose, command }) => (
              <li key={purpose} className="flex items-center justify-between gap-3">
                <div className="min-w-0">
                  <p className="text-muted text-xs">{purpose}</p>
                  <code className={`${KEY_TEXT} wrap-anywhere line-clamp-4`}>{command}</code>
                </div>
                <CopyButton text={command} />
              </li>
            ))}
          </ul>
          <p className="mt-4 text-muted">Poolglass runs none of these. What you delete cannot be brought back.</p>
        </Dialog>
      )}
    </>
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
              prefetch={false}
              className="link"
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
