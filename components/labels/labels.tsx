"use client";

import { useState } from "react";
import { callApi, useAction, useApi } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import type { Column } from "#components/ui/columns.ts";
import { Failure } from "#components/ui/status.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import type { Label } from "#lib/model/label.ts";
import { LabelForm } from "./label-form.tsx";

export function Labels() {
  const { data, mutate } = useApi<{ labels: Label[] }>("/api/labels");
  const [sort, setSort] = useState("Service");
  const { run, error } = useAction();
  const remove = (range: string) =>
    run(() => callApi(`/api/labels?${new URLSearchParams({ range })}`, "DELETE").then(() => mutate()));
  const columns: Column<Label>[] = [
    { title: "Service", width: 10, value: ({ service }) => service },
    { title: "Range", width: 10, value: ({ range }) => range },
    { title: "Shared", width: 5, value: ({ shared }) => (shared ? "yes" : "") },
    {
      title: "Actions",
      width: 5,
      cell: ({ range }) => (
        <Button variant="link" aria-label={`Remove ${range}`} onClick={() => remove(range)}>
          Remove
        </Button>
      ),
    },
  ];
  return (
    <Card
      title="Host labels"
      hint="Findings name a labelled host by its service, and its hosts count as one. What is already recorded keeps its old names."
    >
      <div className="flex flex-col gap-4">
        {data && data.labels.length > 0 && (
          <VirtualTable label="Labels" rows={data.labels} columns={columns} sort={sort} onSort={setSort} />
        )}
        <Failure error={error} />
        <LabelForm onSaved={() => mutate()} />
      </div>
    </Card>
  );
}
