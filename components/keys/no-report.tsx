import { EmptyState } from "#components/ui/empty-state.tsx";

export const NoReport = () => (
  <EmptyState title="No key report yet">
    A scan measures every key, reads no value, and takes at most 10% of the server's core: about half a minute for a
    million keys. An RDB file costs the server nothing.
  </EmptyState>
);
