import { parseLines } from "dot-properties";
import { Parser } from "htmlparser2";
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, type Pair, parseAllDocuments } from "yaml";
import { UserError } from "#lib/model/errors.ts";
import { MAX_PATH } from "./entry.ts";
import type { Pairs } from "./pairs.ts";

const MAX_DEPTH = 100;

function refusePast(depth: number) {
  if (depth > MAX_DEPTH) throw new UserError("too_large", `The config nests deeper than ${MAX_DEPTH} levels.`);
}

/** `a.b.c`, or an environment variable's `A_B_C`. */
const splitKey = (key: string) => key.split(/^[A-Z0-9_]+$/.test(key) ? "_" : ".").slice(-MAX_PATH);

function propertiesIn(text: string) {
  const lines = parseLines(text.replace(/^[ \t]*(export|ENV|-) /gm, "")).filter((line) => Array.isArray(line));
  // Java would keep a trailing comment as part of the value, but people add them when pasting.
  return lines.map(([key = "", value = ""]) => ({ path: splitKey(key), value: value.replace(/\s(#|\/\/).*/s, "") }));
}

export function readProperties(text: string, pairs: Pairs) {
  for (const { path, value } of propertiesIn(text)) pairs.add(path, "", value);
}

const keyOf = ({ key }: Pair) => (isScalar(key) ? String(key.value) : "");
const isMerge = (pair: Pair) => keyOf(pair) === "<<";

export function readYaml(text: string, pairs: Pairs, outerPath: string[] = []) {
  const anchors = new Map<string, Node>();

  function walk(node: unknown, path: string[], owner: string, isCopy = false) {
    refusePast(path.length);
    // An alias inside a copy is not followed: nested ones grow exponentially.
    if (isAlias(node)) return void (isCopy || walk(anchors.get(node.source), path, owner, true));
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
    if (isScalar(node)) {
      const value = String(node.value);
      // Redisson's Spring starter holds a whole YAML file in one string.
      const holdsFile = node.type === "BLOCK_LITERAL" && outerPath.length === 0;
      if (!isCopy && /^[\w.-]+=/.test(value)) readProperties(value, pairs);
      else if (!isCopy && holdsFile) readYaml(value, pairs, path);
      else pairs.add(path, owner, value);
    } else if (isSeq(node) && !isCopy) {
      for (const [index, item] of node.items.entries()) walk(item, [...path, ""], `${owner.slice(0, 100)} ${index}`);
    } else if (isMap(node)) {
      // Kubernetes lists environment variables as name and value.
      const [name, value] = [node.get("name"), node.get("value")];
      if (typeof name === "string" && typeof value === "string") pairs.add(splitKey(name), "", value);
      // Merged keys come first, so that the map's own replace them.
      for (const pair of node.items.toSorted((a, b) => Number(isMerge(b)) - Number(isMerge(a)))) {
        pairs.count();
        walk(pair.value, isMerge(pair) ? path : [...path, ...splitKey(keyOf(pair))], owner, isCopy);
      }
    }
  }

  const lineCounter = new LineCounter();
  // The failsafe schema keeps every value as text; checking for repeated keys takes quadratic time.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter } as const;
  for (const [index, document] of parseAllDocuments(text.replaceAll("\t", "  "), options).entries()) {
    walk(document.contents, outerPath, `${outerPath.join(".")} ${index}`);
    const [error] = document.errors;
    if (error && pairs.problems.length === 0) {
      const { line } = lineCounter.linePos(error.pos[0]);
      pairs.problems.push(`Line ${line} is not valid YAML, so settings near it may be missed.`);
    }
  }
}

/** Spring beans: `<property>` elements, and the attributes of any element, such as `p:maxIdle`. */
export function readXml(text: string, pairs: Pairs) {
  const open: { id: number; scope: string; property: string | undefined; text: string }[] = [];
  let elements = 0;

  function add(name: string, value: string) {
    const beans = open.filter(({ scope }) => scope !== "");
    pairs.add([...beans.map(({ scope }) => scope), name], String(beans.at(-1)?.id), value);
  }
  const parser = new Parser(
    {
      onopentag(qualified, { name, value, ...attributes }) {
        const tag = qualified.replace(/^beans?:/, "");
        refusePast(open.length);
        const isValue = tag === "property" || tag === "value";
        const scope = isValue ? "" : [attributes.class ?? tag, attributes.id ?? name].join(" ");
        const property = tag === "value" ? open.at(-1)?.property : isValue ? name : undefined;
        open.push({ id: ++elements, scope, property, text: "" });
        if (property && value !== undefined) add(property, value);
        for (const [attribute, stated] of Object.entries(attributes)) add(attribute.replace(/^p:/, ""), stated);
      },
      ontext(part) {
        const element = open.at(-1);
        if (element) element.text += part;
        // The properties file that fills the placeholders is often pasted along.
        else for (const { path, value } of propertiesIn(part)) pairs.define(path, value);
      },
      onclosetag() {
        const element = open.pop();
        if (element?.property && element.text.trim() !== "") add(element.property, element.text);
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
}
