import type { Pattern, SeenKey } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import { printableKey } from "#lib/model/printable.ts";
import { foldIds, isMark, PATTERN_CAPACITY, STAR } from "./fold-ids.ts";

const MAX_BRANCHES = 30_000;
const MAX_DEPTH = 20;

/** More different words than this in one place are ids that look like words, such as user names. */
const MAX_WORDS = 256;

/** Of such a crowd, a word with this share of its keys or its memory stays. */
const KEPT_SHARE = 4 / MAX_WORDS;

/** So are this many that each have hardly any keys. */
const MAX_RARE_WORDS = 24;
const RARE_KEYS = 8;

const VOTE_SLOTS = 4096;
const NO_MARK = 0;

const OTHER_PATTERNS = "(other patterns)";

/** A word or `*`, and the mark after it. Its counts are of the keys that end here. */
export class Branch {
  keys = 0;
  bytes = 0;
  noTtlKeys = 0;
  guessedKeys = 0;
  /** By the hash of their label. */
  children: Map<number, Branch> | null = null;
  /** Above zero, a new word below this branch is taken for an id until it has come this often. */
  votesNeeded = 0;
  /** When a key last came here. A branch of an earlier era may since have been merged away. */
  era = 0;
  readonly label: Uint8Array;

  constructor(label: Uint8Array) {
    this.label = label;
  }

  get mark(): number {
    const last = this.label.at(-1) ?? STAR;
    return isMark(last) ? last : NO_MARK;
  }

  total(field: "keys" | "bytes"): number {
    return this[field] + (this.children ? sumOf(this.children.values(), (child) => child.total(field)) : 0);
  }

  absorbCounts(other: Branch): void {
    this.keys += other.keys;
    this.bytes += other.bytes;
    this.noTtlKeys += other.noTtlKeys;
    this.guessedKeys += other.guessedKeys;
  }
}

const mix = (hash: number, byte: number) => Math.imul(hash ^ byte, 0x01000193);

/** Thirty bits are a small integer on every engine, which a Map looks up fastest. */
const finish = (hash: number) => hash >>> 2;
const wildHash = (mark: number) => finish(mark === NO_MARK ? mix(1, STAR) : mix(mix(1, STAR), mark));

/** Sums keys by pattern in bounded memory. Where patterns are too many, rare ones merge under `*`: no key is lost. */
export class PatternTree {
  readonly #root = new Branch(new Uint8Array());
  readonly #pattern = new Uint8Array(PATTERN_CAPACITY);
  readonly #candidates = new Int32Array(VOTE_SLOTS);
  readonly #votes = new Int32Array(VOTE_SLOTS);
  #branches = 0;
  #era = 0;

  /** `found` saves looking the key up again. */
  add(key: SeenKey, found?: Branch): void {
    const branch = found?.era === this.#era ? found : this.branchOf(key);
    branch.keys++;
    branch.bytes += key.bytes;
    if (key.expiresAtMs === null) branch.noTtlKeys++;
    if (key.isGuess) branch.guessedKeys++;
  }

  /** The same object for keys of one pattern. */
  branchOf(key: SeenKey): Branch {
    const branch = this.#find(key);
    branch.era = this.#era;
    return branch;
  }

  /** Largest first. Those past `most` are summed in one last row. */
  list(most: number): Pattern[] {
    // On a copy, so that reporting on a scan under way does not change its result.
    const root = new Branch(this.#root.label);
    const branches = this.#branches;
    this.#merge(root, this.#root);
    this.#foldRareWords(root);
    this.#branches = branches;

    const ends: { path: number[]; branch: Branch }[] = [];
    (function visit(branch: Branch, above: number[]) {
      const path = [...above, ...branch.label];
      if (branch.keys > 0) ends.push({ path, branch });
      for (const child of branch.children?.values() ?? []) visit(child, path);
    })(root, []);
    ends.sort((a, b) => b.branch.bytes - a.branch.bytes);

    const row = (pattern: string, { keys, bytes, noTtlKeys, guessedKeys }: Branch): Pattern => ({
      pattern,
      keys,
      bytes,
      noTtlShare: noTtlKeys / keys,
      isEstimate: guessedKeys > 0,
    });
    const rest = new Branch(root.label);
    for (const { branch } of ends.splice(most)) rest.absorbCounts(branch);
    const rows = ends.map(({ path, branch }) => row(printableKey(Uint8Array.from(path)), branch));
    return rest.keys > 0 ? [...rows, row(OTHER_PATTERNS, rest)] : rows;
  }

  #find({ name, nameStart, nameEnd }: SeenKey): Branch {
    if (this.#branches > MAX_BRANCHES) this.#shrink();
    const pattern = this.#pattern;
    const size = foldIds(name, nameStart, nameEnd, pattern);
    let branch = this.#root;
    for (let at = 0, depth = 0; at < size; depth++) {
      if (depth === MAX_DEPTH) return this.#wildChild(branch, NO_MARK);
      const start = at;
      let hash = 1;
      let byte: number;
      do {
        byte = pattern[at++] as number;
        hash = mix(hash, byte);
      } while (at < size && !isMark(byte));
      hash = finish(hash);

      let child = branch.children?.get(hash);
      if (!child) {
        if ((branch.children?.size ?? 0) >= MAX_WORDS) this.#foldCrowd(branch);
        child =
          branch.votesNeeded === 0 || this.#vote(hash) >= branch.votesNeeded
            ? this.#child(branch, hash, pattern.slice(start, at))
            : this.#wildChild(branch, isMark(byte) ? byte : NO_MARK);
      }
      branch = child;
    }
    return branch;
  }

  /** A majority vote in each slot: only a word that keeps coming gathers a lead. */
  #vote(hash: number): number {
    const slot = hash % VOTE_SLOTS;
    const lead = (this.#votes[slot] as number) + (this.#candidates[slot] === hash ? 1 : -1);
    if (lead <= 0) this.#candidates[slot] = hash;
    this.#votes[slot] = Math.max(1, lead);
    return this.#candidates[slot] === hash ? lead : 0;
  }

  #child(parent: Branch, hash: number, label: Uint8Array): Branch {
    parent.children ??= new Map();
    return parent.children.getOrInsertComputed(hash, () => {
      this.#branches++;
      return new Branch(label);
    });
  }

  #wildChild(parent: Branch, mark: number): Branch {
    const hash = wildHash(mark);
    return parent.children?.get(hash) ?? this.#child(parent, hash, Uint8Array.from(mark ? [STAR, mark] : [STAR]));
  }

  #merge(into: Branch, from: Branch): void {
    into.absorbCounts(from);
    into.votesNeeded = Math.max(into.votesNeeded, from.votesNeeded);
    for (const [hash, child] of from.children ?? []) this.#merge(this.#child(into, hash, child.label), child);
  }

  #words(parent: Branch): [number, Branch][] {
    return [...(parent.children ?? [])].filter(([hash, child]) => hash !== wildHash(child.mark));
  }

  #foldWords(parent: Branch, words: [number, Branch][]): void {
    for (const [hash, word] of words) {
      parent.children?.delete(hash);
      this.#merge(this.#wildChild(parent, word.mark), word);
    }
  }

  #foldCrowd(parent: Branch): void {
    this.#era++;
    const [keys, bytes] = [Math.max(2, parent.total("keys") * KEPT_SHARE), parent.total("bytes") * KEPT_SHARE];
    this.#foldWords(
      parent,
      this.#words(parent).filter(([, word]) => word.total("keys") <= keys && word.total("bytes") <= bytes),
    );
    parent.votesNeeded = parent.votesNeeded * 4 || 3;
  }

  #foldRareWords(parent: Branch): void {
    const [keys, bytes] = [parent.total("keys"), parent.total("bytes")];
    const isCrowded = parent.votesNeeded > 0;
    const mostKeys = isCrowded ? Math.max(RARE_KEYS, keys / 1000) : RARE_KEYS;
    const rare = this.#words(parent).filter(
      ([, word]) => word.total("keys") <= mostKeys && word.total("bytes") < bytes / MAX_RARE_WORDS,
    );
    if (isCrowded || rare.length > MAX_RARE_WORDS) this.#foldWords(parent, rare);
    for (const child of parent.children?.values() ?? []) this.#foldRareWords(child);
  }

  /** Ends the patterns with the fewest keys and little memory in `*`, until half of the room is free. */
  #shrink(): void {
    this.#era++;
    const leastBytes = (this.#root.total("bytes") * 4 * MAX_DEPTH) / MAX_BRANCHES;
    // The first round only counts again, as merged branches were never taken off.
    for (let fewest = 0; this.#branches > MAX_BRANCHES / 2; fewest = 2 * fewest || 1) {
      this.#branches = 0;
      this.#prune(this.#root, (branch) => branch.total("keys") > fewest || branch.total("bytes") > leastBytes);
    }
  }

  #prune(parent: Branch, stays: (branch: Branch) => boolean): void {
    const rest = new Branch(parent.label);
    const gather = (branch: Branch) => {
      rest.absorbCounts(branch);
      branch.children?.forEach(gather);
    };
    for (const [hash, child] of parent.children ?? []) {
      if (stays(child)) {
        this.#branches++;
        this.#prune(child, stays);
      } else {
        parent.children?.delete(hash);
        gather(child);
      }
    }
    if (rest.keys === 0) return;
    this.#wildChild(parent, NO_MARK).absorbCounts(rest);
    parent.votesNeeded ||= 3;
  }
}
