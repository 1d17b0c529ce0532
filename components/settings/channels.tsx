"use client";

import { useState } from "react";
import { callApi, useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Row, RowList } from "#components/ui/row-list.tsx";
import { type TimedEntry, TimedList } from "#components/ui/timed-list.tsx";
import type { Channel, Delivery } from "#lib/model/alert.ts";
import { formatCount } from "#lib/model/format.ts";
import { ChannelForm, KINDS } from "./channel-form.tsx";

const STATES = {
  sent: { tone: "fine", text: "Sent to" },
  pending: { tone: "warning", text: "Waiting for" },
  failed: { tone: "critical", text: "Gave up on" },
} as const;

function entryOf({ createdAt, state, message, attempts, error }: Delivery, channel = ""): TimedEntry {
  const trouble = error ? ` After ${formatCount(attempts, "attempt")}: ${error}` : "";
  return {
    at: createdAt,
    tone: STATES[state].tone,
    text: `${STATES[state].text} ${channel}: ${message.rule} on ${message.server.name}, ${message.status}.${trouble}`,
  };
}

export function Channels({ servers }: { servers: { id: string; name: string }[] }) {
  const { data: { channels, deliveries } = { channels: [], deliveries: [] }, mutate } = useApi<{
    channels: Channel[];
    deliveries: Delivery[];
  }>("/api/channels", { everyMs: 3000 });
  const [testedId, setTestedId] = useState<string>();
  const nameOf = (list: { id: string; name: string }[], id: string) => list.find((item) => item.id === id)?.name;

  function detailOf({ kind, where, leastSeverity, serverIds }: Channel): string {
    const scope = serverIds?.map((id) => nameOf(servers, id) ?? "a removed server").join(", ") ?? "every server";
    return `${KINDS[kind].name} to ${where} · ${leastSeverity === "critical" ? "critical only" : "warnings and worse"} · ${scope}`;
  }
  return (
    <>
      <Card
        title="Channels"
        hint="Each is told when a finding, a watched key or an unreachable server needs a look, and again when it has passed."
      >
        <div className="flex flex-col gap-4">
          <RowList label="Channels">
            {channels.map((channel) => (
              <Row
                key={channel.id}
                title={channel.name}
                detail={detailOf(channel)}
                actions={{
                  "Send a test": () =>
                    callApi(`/api/channels/${channel.id}/test`, "POST").then(() => setTestedId(channel.id)),
                  Remove: () => callApi(`/api/channels/${channel.id}`, "DELETE").then(() => mutate()),
                }}
              >
                {testedId === channel.id && <output className="text-fine">Test delivered</output>}
              </Row>
            ))}
          </RowList>
          <ChannelForm servers={servers} onAdded={mutate} />
        </div>
      </Card>
      {deliveries.length > 0 && (
        <Card title="Deliveries" hint="A message that fails is tried again for a day, and survives a restart.">
          <TimedList
            label="Deliveries"
            entries={deliveries.map((delivery) => entryOf(delivery, nameOf(channels, delivery.channelId)))}
          />
        </Card>
      )}
    </>
  );
}
