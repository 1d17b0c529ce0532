import { readCode } from "./code.ts";
import type { Source } from "./entry.ts";
import { Pairs } from "./pairs.ts";
import { readProperties, readXml, readYaml } from "./structured.ts";

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Undoes what chat, mail and web pages do to a paste, keeping its line numbers. */
const unwrap = (text: string) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\n\t]/g, " ")
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/^> ?/gm, "")
    .replace(/^([ \t]+[\w.-]+:)(?=[\d$-])/gm, "$1 ")
    .replace(/^ *(```|~~~).*/gm, "");

/** The reader of the file format that most of the lines are written in. Null for source code. */
function fileReaderFor(text: string) {
  if (/<((beans?:)?(bean|property)|redisson:[\w-]+)\s/.test(text)) return readXml;
  const bare = text.replace(/#.*/g, "");
  const code = count(bare, /[;,({][ \t]*(\/\/.*)?$|\w[({]|\btime\.[A-Z]|^[ \t]*\{|^[ \t]*\w+\.[A-Z]\w* =/gm);
  const yaml = count(bare, /^[ \t]*(- )?[\w.-]+:([ \t]*$|[ \t](?!.*[,{(][ \t]*(\/\/.*)?$))/gm);
  const properties = count(bare, /^[ \t]*(export |ENV )?[A-Za-z0-9]+([._-][\w.-]*[ \t]*=|[ \t]*=(?! ))/gm);
  // Python's keyword arguments and Kotlin's properties look like a properties file, line by line.
  if (
    code > 0 &&
    (code >= Math.max(yaml, properties) || /(Pool|PoolConfig|Redis|from_url)(<\w*>)?\(|\w\{$/m.test(bare))
  ) {
    return null;
  }
  // A properties file may use colons too, but it never nests.
  return yaml > properties && (properties === 0 || /:[ \t]*$/m.test(bare)) ? readYaml : readProperties;
}

export function readSource(pasted: string): Source {
  const text = unwrap(pasted.replace(/^\uFEFF/, ""));
  const read = fileReaderFor(text);
  if (!read) return readCode(text);
  const pairs = new Pairs();
  read(text, pairs);
  return pairs.toSource();
}
