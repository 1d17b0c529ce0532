const row = (id: number, host: string, name: string, age: number, idle: number, command: string) =>
  `id=${id} addr=${host}:${40_000 + id} fd=${id + 7} name=${name} age=${age} idle=${idle} flags=N db=0 cmd=${command} user=default`;

/** A made-up CLIENT LIST: one host's pool works, and another's was filled and never used. */
export const EXAMPLE = [
  ...Array.from({ length: 120 }, (_, index) => {
    const age = 86_400 - 600 * index;
    return row(10 + index, "10.0.0.31", "report-worker", age, age, "client|setname");
  }),
  ...Array.from({ length: 16 }, (_, index) =>
    row(130 + index, "10.0.0.21", "search-api", 7200 - 400 * index, index % 4, "get"),
  ),
].join("\n");
