import { Button } from "#components/ui/button.tsx";
import { type Column, numbers } from "#components/ui/columns.ts";
import { roleOf } from "#lib/connections/classify.ts";
import { addressOf, CLIENT_CLASSES, type Client, type ClientGroup } from "#lib/model/client.ts";
import { formatBytes, formatDuration, formatNumber } from "#lib/model/format.ts";
import { CLASSES, ClassDot } from "./classes.tsx";

const text = (title: string, width: number, value: (client: Client) => string): Column<Client> => ({
  title,
  width,
  value,
  cell: (client) => <span title={value(client)}>{value(client)}</span>,
});

export const CLIENT_COLUMNS: Column<Client>[] = [
  { ...text("Address", 11, addressOf), value: ({ host }) => host },
  {
    title: "Class",
    width: 10.5,
    value: (client) => CLASSES[client.class].name,
    cell: (client) => (
      <>
        <ClassDot kind={client.class} />
        {client.class === "by-design" ? `By design: ${roleOf(client)}` : CLASSES[client.class].name}
      </>
    ),
  },
  numbers("Age", ({ age }) => age, formatDuration),
  numbers("Idle", ({ idle }) => idle, formatDuration),
  text("Service", 7, ({ service }) => service),
  text("Name", 8, ({ name }) => name),
  text("Last command", 8.5, ({ command }) => (command === "null" ? "(none)" : command)),
  text("User", 4.5, ({ user }) => user),
  text("Library", 5.5, ({ library, libraryVersion }) => `${library} ${libraryVersion}`.trim()),
  text("Flags", 3.5, ({ flags }) => (flags === "N" ? "none" : flags)),
  numbers("Memory", ({ memory }) => memory, formatBytes),
  numbers("Id", ({ id }) => id, String),
];

export function groupColumns(title: string, onOpen: (value: string) => void): Column<ClientGroup>[] {
  const cell = ({ value }: ClientGroup) => (
    <Button variant="link" onClick={() => onOpen(value)}>
      {value || "(none)"}
    </Button>
  );
  return [
    { title, width: 14, value: ({ value }) => value, cell },
    numbers("Connections", ({ count }) => count, formatNumber, 7),
    ...CLIENT_CLASSES.map((kind) =>
      numbers<ClientGroup>(
        CLASSES[kind].name,
        ({ classes }) => classes[kind],
        formatNumber,
        2.5 + CLASSES[kind].name.length / 2.6,
      ),
    ),
    numbers("Oldest", ({ oldest }) => oldest, formatDuration),
    numbers("Longest idle", ({ longestIdle }) => longestIdle, formatDuration, 7),
    numbers("Memory", ({ memory }) => memory, formatBytes),
  ];
}
