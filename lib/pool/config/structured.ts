import { parseLines } from "dot-properties";
import { Parser } from "htmlparser2";
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { UserError } from "#lib/model/errors.ts";
import { type Entry, MAX_PATH, type Source, sourceOf } from "./entry.ts";
import { readLiteral } from "./literal.ts";

const MAX_DEPTH = 100;

function refusePast(depth: number) {
  if (depth > MAX_DEPTH) throw new UserError("too_large", `The config nests deeper than ${MAX_DEPTH} levels.`);
}

function textEntry(fullPath: string[], owner: string, value: string): Entry {
  const path = fullPath.slice(-MAX_PATH).map((part) => part.slice(0, 100));
  return { path, owner: `${owner} ${path.slice(0, -1).join(".")}`, read: () => readLiteral(value) };
}

/** `a.b.c`, or an environment variable's `A_B_C`. */
const splitKey = (key: string) => key.split(/^[A-Z0-9_]+$/.test(key) ? "_" : ".").slice(-MAX_PATH);

// Java would keep a trailing comment as part of the value, but people add them when pasting.
const propertyEntry = (key: string, value: string) => textEntry(splitKey(key), "", value.replace(/\s(#|\/\/).*/s, ""));

export function readProperties(text: string): Source {
  const pairs = parseLines(text.replace(/^[ \t]*(export|ENV|-) /gm, "")).filter((line) => Array.isArray(line));
  return sourceOf(pairs.map(([key = "", value = ""]) => propertyEntry(key, value)));
}

export function readYaml(text: string, outerPath: string[] = []): Source {
  const entries: Entry[] = [];
  const problems: string[] = [];
  const anchors = new Map<string, unknown>();

  function walk(node: unknown, path: string[], owner: string) {
    refusePast(path.length);
    const target = isAlias(node) ? anchors.get(node.source) : node;
    if (isScalar(target)) {
      if (target.anchor) anchors.set(target.anchor, target);
      const value = String(target.value);
      // Redisson's Spring starter holds a whole YAML file in one string.
      const holdsFile = target === node && target.type === "BLOCK_LITERAL" && outerPath.length === 0;
      const holdsProperties = target === node && /^[\w.-]+=/.test(value);
      const inner = holdsProperties ? readProperties(value) : holdsFile && readYaml(value, path);
      for (const entry of inner ? inner.entries : [textEntry(path, owner, value)]) entries.push(entry);
    } else if (isSeq(target)) {
      for (const [index, item] of target.items.entries()) walk(item, [...path, ""], `${owner.slice(0, 100)} ${index}`);
    } else if (isMap(target)) {
      // Kubernetes lists environment variables as name and value.
      const [name, value] = [target.get("name"), target.get("value")];
      if (typeof name === "string" && typeof value === "string") entries.push(propertyEntry(name, value));
      for (const pair of target.items) {
        const key = isScalar(pair.key) ? String(pair.key.value) : "";
        walk(pair.value, [...path, ...splitKey(key)], owner);
      }
    }
  }

  const lineCounter = new LineCounter();
  // The failsafe schema keeps every value as text; checking for repeated keys takes quadratic time.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter } as const;
  for (const [index, document] of parseAllDocuments(text.replaceAll("\t", "  "), options).entries()) {
    walk(document.contents, outerPath, `${outerPath.join(".")} ${index}`);
    const [error] = document.errors;
    if (error && problems.length === 0) {
      problems.push(
        `Line ${lineCounter.linePos(error.pos[0]).line} is not valid YAML, so settings near it may be missed.`,
      );
    }
  }
  return sourceOf(entries, problems);
}

/** Spring beans: `<property>` elements, and the attributes of any element, such as `p:maxIdle`. */
export function readXml(text: string): Source {
  const entries: Entry[] = [];
  const open: { id: number; scope: string; property: string | undefined; text: string }[] = [];
  let elements = 0;

  function add(name: string, value: string) {
    const beans = open.filter(({ scope }) => scope !== "");
    entries.push(textEntry([...beans.map(({ scope }) => scope), name], String(beans.at(-1)?.id), value));
  }
  const parser = new Parser(
    {
      onopentag(tag, { name, value, ...attributes }) {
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
      },
      onclosetag() {
        const element = open.pop();
        if (element?.property && element.text.trim() !== "") add(element.property, element.text);
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return sourceOf(entries);
}
