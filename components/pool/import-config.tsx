import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { Button } from "#components/ui/button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { CodeField } from "#components/ui/field.tsx";
import type { PoolConfig } from "#lib/pool/config/read-config.ts";
import { labInputsOf, PoolConfigReview } from "./pool-config-review.tsx";
import type { PoolForm } from "./use-pool-form.ts";

function Paste({ onUse }: { onUse: (config: PoolConfig) => void }) {
  const [config, setConfig] = useState<PoolConfig | null>(null);
  async function read({ text = "" }: Record<string, string>) {
    // The parsers are as large as the rest of the page, and most visits need none.
    const { readPoolConfig } = await import("#lib/pool/config/read-config.ts");
    const found = readPoolConfig(text);
    if (!found) throw new Error("No Redis pool settings were found. Paste the lines that set the pool's size.");
    setConfig(found);
  }
  if (config) {
    return (
      <PoolConfigReview config={config}>
        <Button variant="primary" autoFocus onClick={() => onUse(config)}>
          Use these settings
        </Button>
      </PoolConfigReview>
    );
  }
  return (
    <ActionForm action={read} label="Read it">
      <CodeField
        name="text"
        rows={14}
        label="Config or code"
        hint="Jedis, Lettuce, Spring, Redisson, go-redis, redigo, redis-py, Django or node-redis. It is read in your browser, and only the pool's numbers are kept."
      />
    </ActionForm>
  );
}

export function ImportConfig({ form }: { form: PoolForm }) {
  return (
    <DialogButton forViewers label="Paste a config" className="-my-2">
      {(close) => (
        <Paste
          onUse={(config) => {
            form.set(labInputsOf(config));
            close();
          }}
        />
      )}
    </DialogButton>
  );
}
