import { readCode } from "./code.ts";
import type { Source } from "./entry.ts";
import { readProperties, readXml, readYaml } from "./structured.ts";

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Removes what chat and mail put around a paste, keeping its line numbers. */
const unwrap = (text: string) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\n\t]/g, " ")
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/^> ?/gm, "")
    .replace(/^ *(```|~~~).*/gm, "");

/** Picks the syntax that most of the lines are written in, and reads the text as that. */
export function readSource(pasted: string): Source {
  const text = unwrap(pasted.replace(/^\uFEFF/, ""));
  if (/<(bean|property|redisson:[\w-]+)\s/.test(text)) return readXml(text);
  const bare = text.replace(/#.*/g, "");
  const code = count(bare, /[;,({][ \t]*(\/\/.*)?$|\w[({]|\btime\.[A-Z]|^[ \t]*\{|^[ \t]*\w+\.[A-Z]\w* =/gm);
  const yaml = count(bare, /^[ \t]*(- )?[\w.-]+:([ \t]*$|[ \t](?!.*[,{(][ \t]*(\/\/.*)?$))/gm);
  const properties = count(bare, /^[ \t]*(export |ENV )?[A-Za-z0-9]+([._-][\w.-]*[ \t]*=|[ \t]*=(?! ))/gm);
  // Python's keyword arguments and Kotlin's properties look like a properties file, line by line.
  if (
    code > 0 &&
    (code >= Math.max(yaml, properties) || /(Pool|PoolConfig|Redis|from_url)(<\w*>)?\(|\w\{$/m.test(bare))
  ) {
    return readCode(text);
  }
  return yaml > properties ? readYaml(text) : readProperties(text);
}
