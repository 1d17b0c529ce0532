import { useRef } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { Button } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/status.tsx";
import { formatBytes } from "#lib/model/format.ts";
import { ProgressCard } from "./progress-card.tsx";
import type { Upload } from "./use-upload.ts";

export function UploadButton({ upload, isPrimary }: { upload: Upload; isPrimary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  if (!useIsAdmin()) return null;
  return (
    <>
      <Button
        variant={isPrimary ? "primary" : "plain"}
        disabled={Boolean(upload.progress)}
        onClick={() => input.current?.click()}
      >
        Read an RDB file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) upload.upload(file);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function UploadStatus({ upload: { name, progress, error, cancel } }: { upload: Upload }) {
  if (error)
    return (
      <Notice tone="critical">
        {name}: {error}
      </Notice>
    );
  if (!progress) return null;
  return (
    <ProgressCard
      title={`Reading ${name}`}
      progress={progress}
      format={formatBytes}
      actions={<Button onClick={cancel}>Cancel</Button>}
    />
  );
}
