import type { Identity } from "#lib/model/churn.ts";
import type { Client } from "#lib/model/client.ts";
import { identityOf } from "./identity.ts";
import type { LabelOf } from "./labels.ts";

const PARTS = { name: "client names", user: "users", library: "client libraries" } as const;

/** What is known of the addresses in one client list. */
export class AddressBook {
  readonly #clients: Client[];
  readonly #labelOf: LabelOf;
  readonly #ownProxy: string | null;
  #byHost: Map<string, Client[]> | undefined;

  /** `ownProxy` is the address that the server sees Poolglass come from, if that is not Poolglass's own. */
  constructor(clients: Client[] = [], labelOf: LabelOf = () => undefined, ownProxy: string | null = null) {
    this.#clients = clients;
    this.#labelOf = labelOf;
    this.#ownProxy = ownProxy;
  }

  get byHost(): Map<string, Client[]> {
    this.#byHost ??= Map.groupBy(this.#clients, ({ host }) => host);
    return this.#byHost;
  }

  clientsAt(host: string): Client[] {
    return this.byHost.get(host) ?? [];
  }

  serviceOf(host: string): string | undefined {
    return this.#labelOf(host)?.service;
  }

  /** "checkout (10.0.0.5)" by its label, else "10.0.0.5 (checkout-api)" by the name that `clients` share. */
  describe(host: string, clients: Client[] = this.clientsAt(host)): string {
    const service = this.serviceOf(host);
    if (service) return `${service} (${host})`;
    const [name, another] = new Set(clients.map((client) => identityOf(client).name));
    return name && another === undefined ? `${host} (${name})` : host;
  }

  /** Why several applications may stand behind this address, or null. `alsoSeen` are clients that no list holds. */
  whyShared(host: string, alsoSeen: Identity[] = []): string | null {
    if (this.#labelOf(host)?.shared) return "it is marked as a proxy, NAT or sidecar";
    if (host === this.#ownProxy) return "Poolglass's own connection comes through it";
    const identities = [...this.clientsAt(host).map(identityOf), ...alsoSeen];
    for (const [part, noun] of Object.entries(PARTS)) {
      const { size } = new Set(identities.map((identity) => identity[part as keyof Identity]).filter(Boolean));
      if (size > 1) return `it shows ${size} ${noun}`;
    }
    return null;
  }
}
