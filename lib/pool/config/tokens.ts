export type Token = { kind: "name" | "number" | "string" | "symbol" | "newline"; text: string };

// Every pattern that opens also accepts the end of its line or of the text, so nothing is scanned twice.
const HASH_COMMENT = /#.*/;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const REST =
  /(?<newline>\n)|(?<string>"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|(?<number>(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?\w*)|(?<name>[A-Za-z_$][\w$]*)|(?<symbol>[:=!<>+\-*/]=|=>|\*\*|<<|\/\/|\?\?|\|\||\S)/;

const SYNTAXES = {
  python: new RegExp(`${HASH_COMMENT.source}|${REST.source}`, "g"),
  curly: new RegExp(`${HASH_COMMENT.source}|${SLASH_COMMENT.source}|${REST.source}`, "g"),
};

const KINDS = ["name", "symbol", "newline", "number", "string"] as const;

/** Splits Java, Kotlin, Go, JavaScript or Python, dropping comments. In Python `//` divides. */
export function tokenize(text: string, syntax: keyof typeof SYNTAXES = "curly"): Token[] {
  const tokens: Token[] = [];
  for (const { groups, 0: match } of text.matchAll(SYNTAXES[syntax])) {
    const kind = KINDS.find((name) => groups?.[name] !== undefined);
    if (kind) tokens.push({ kind, text: kind === "string" ? match.replace(/^["'`]{1,3}|["'`]{1,3}$/g, "") : match });
  }
  return tokens;
}

export const isSymbol = (token: Token | undefined, ...texts: string[]) =>
  token?.kind === "symbol" && texts.includes(token.text);
