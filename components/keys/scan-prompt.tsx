import { useRouter } from "next/navigation";
import { AdminOnly } from "#components/auth/actor.tsx";
import { useServer } from "#components/servers/use-server.ts";
import { callApi, useAction } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { StatusItem } from "#components/ui/status.tsx";
import { keysApi, keysPage } from "./links.tsx";

/** Big keys are checked only after a scan. Until then, a list of passed checks must not seem to clear them. */
export function ScanPrompt() {
  const { server, node } = useServer();
  const router = useRouter();
  const { run, pending, error } = useAction();
  if ([...node.findings, ...node.muted, ...node.checks].some(({ rule }) => rule === "big-key")) return null;
  const scan = () => callApi(`${keysApi(server.id)}/scan`, "POST").then(() => router.push(keysPage(server.id)));
  return (
    <StatusItem tone="unknown">
      Big keys are unknown: there is no recent scan.{" "}
      <AdminOnly>
        <Button variant="link" disabled={pending} onClick={() => run(scan)}>
          Scan for big keys
        </Button>
      </AdminOnly>
      {error && (
        <span role="alert" className="block text-critical">
          {error}
        </span>
      )}
    </StatusItem>
  );
}
