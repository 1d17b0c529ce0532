import { ALL_CLIENTS } from "./clients.ts";
import type { InputName } from "./inputs.ts";

/** A pool setting has no label here: it goes by its client's name for it. */
type Wording = { label?: string; hint: string; options?: Record<string, string> };

const ON_OFF = { true: "On", false: "Off" };

export const FIELD_WORDING: Record<InputName, Wording> = {
  qps: { label: "Commands per second", hint: "At the busiest time of day." },
  rateScope: {
    label: "That rate is for",
    hint: "Each process has its own pool.",
    options: { process: "One process", fleet: "The whole fleet" },
  },
  holdMs: { label: "Hold time (ms)", hint: "From borrow to return." },
  hold: {
    label: "Hold times",
    hint: "Real ones usually vary.",
    options: { exponential: "Vary at random", fixed: "Are all the same" },
  },
  burst: { label: "Burst size", hint: "Requests that arrive together." },
  scenario: {
    label: "What happens",
    hint: "A quarter of the way into the run.",
    options: { steady: "Nothing unusual", spike: "A traffic spike", stall: "Redis stalls", leak: "A leak starts" },
  },
  spikeFactor: { label: "Spike size (×)", hint: "Times the usual rate." },
  eventMs: { label: "It lasts (ms)", hint: "The spike or the stall." },
  leakPercent: { label: "Leaked (%)", hint: "Borrows never returned." },
  connectMs: { label: "Connect time (ms)", hint: "With TLS and the handshake." },
  connectTimeoutMs: { label: "Connect timeout (ms)", hint: "Becomes the longest wait." },
  serverTimeoutSeconds: { label: "Server timeout (s)", hint: "Redis closes idle ones; 0 is never." },
  instances: { label: "Instances", hint: "Hosts or pods of this service." },
  processesPerInstance: { label: "Processes on each", hint: "Workers, each with a pool." },
  deployOverlapPercent: { label: "Deploy overlap (%)", hint: "Extra instances in a rolling deploy." },
  otherServices: { label: "Other services", hint: "Processes × pool size, as in: billing 20x50, search 8x16" },
  maxclients: { label: "maxclients", hint: "The server's connection limit." },
  goalWaitingPercent: { label: "Requests that wait (%)", hint: "At most this share." },
  goalChurn: { label: "New connections/s", hint: "At most this, per process." },
  client: {
    label: "Client library",
    hint: "",
    options: Object.fromEntries(Object.entries(ALL_CLIENTS).map(([id, { label }]) => [id, label])),
  },
  maxTotal: { hint: "The most connections that may be open; -1 is no limit." },
  maxIdle: { hint: "A connection returned past this many idle ones is closed." },
  minIdle: { hint: "How many the pool tries to keep ready." },
  maxWaitMs: { hint: "How long a request waits in a full pool; -1 is forever." },
  blockWhenExhausted: {
    hint: "What a request does when every connection is in use.",
    options: { true: "Waits", false: "Fails at once" },
  },
  lifo: {
    hint: "Which idle connection is lent next. Taking turns keeps all of them from expiring.",
    options: { true: "Last returned", false: "Longest idle" },
  },
  minEvictableIdleMs: { hint: "A connection idle this long is closed; -1 is off." },
  softMinEvictableIdleMs: { hint: "The same, but never below minIdle; -1 is off." },
  evictionIntervalMs: { hint: "How often the evictor closes, tests and tops up; -1 is never." },
  testsPerEvictionRun: { hint: "Idle connections examined in each run; -1 is all, -2 is half." },
  testWhileIdle: { hint: "The evictor checks that idle connections are alive.", options: ON_OFF },
  testOnBorrow: { hint: "Every borrow checks that its connection is alive.", options: ON_OFF },
};
