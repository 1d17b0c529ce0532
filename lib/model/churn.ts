/** What a client says of itself. Each part is "" where it says nothing. */
export type Identity = { name: string; user: string; library: string };

/** What was seen of one host's new connections. */
export type HostTally = {
  seen: number;
  /** `seen`, scaled up where only some ids were asked for. */
  opened: number;
  /** Of those seen, how many could be asked for again at once, and how many were then gone. */
  rechecked: number;
  gone: number;
  /** Summed over those rechecked: the time since the look before, and until that second look. */
  gapMs: number;
  recheckMs: number;
  /** By `identityKey`. */
  identities: Map<string, number>;
};

/** About a second of tracing. */
export type Tally = {
  at: number;
  seconds: number;
  /** By the server's own counter. */
  opened: number;
  /** Of those, how long the tracer was kept from looking. */
  blindSeconds: number;
  hosts: Map<string, HostTally>;
  /** Each is how many of the connections opened since tracing began every host still had at one moment. */
  counts: Map<string, number>[];
};

export type ChurnSource = {
  /** Null for connections that nothing seen can account for. */
  host: string | null;
  perSecond: number;
  share: number;
  seen: number;
  /** Largest first, with shares of this source. */
  clients: (Identity & { share: number })[];
  /** How many of its new connections were open, each time they were counted. */
  counts: number[];
};

/** Sources come largest first, and their shares sum to 1. */
export type Churn = { at: number; seconds: number; perSecond: number; observedShare: number; sources: ChurnSource[] };

/** What is stored of the `seconds` before `at`: shares by service or address, named as they were then. */
export type ChurnWindow = Omit<Churn, "sources"> & { shares: [name: string, share: number][] };
