import { type Entry, MAX_PATH, type Source } from "./entry.ts";
import { foldExpression } from "./expression.ts";
import { readLiteral } from "./literal.ts";
import { isSymbol, type Token, tokenize } from "./tokens.ts";
import { Variables } from "./variables.ts";

/** No look ahead or back goes further, which keeps the time linear. */
const MAX_EXPRESSION = 60;
const MAX_CHAIN = 8;

const opens = (token: Token | undefined) => isSymbol(token, "(", "[", "{");
const closes = (token: Token | undefined) => isSymbol(token, ")", "]", "}");

/** The expression that starts at `start`. It ends with its line, unless a bracket or operator is left open. */
function expressionAt(tokens: Token[], start: number): Token[] {
  const expression: Token[] = [];
  let depth = 0;
  for (const token of tokens.slice(start, start + MAX_EXPRESSION)) {
    if (token.kind === "newline") {
      const last = expression.at(-1);
      if (depth === 0 && last && !isSymbol(last, "+", "-", "*", "/")) break;
    } else if (depth === 0 && (closes(token) || isSymbol(token, ",", ";"))) break;
    else {
      depth += Number(opens(token)) - Number(closes(token));
      expression.push(token);
    }
  }
  return expression;
}

const namesIn = (tokens: Token[]) => tokens.filter(({ kind }) => kind === "name").map(({ text }) => text);

/** The names and keys on this line that lead up to `end`: what a bracket there belongs to. */
function leadUpTo(tokens: Token[], end: number): string[] {
  const before = tokens.slice(Math.max(0, end - MAX_CHAIN), end);
  const start = before.findLastIndex((token) => token.kind === "newline" || isSymbol(token, ",", ";", "{", "}"));
  return before
    .slice(start + 1)
    .filter(({ kind }) => kind === "name" || kind === "string")
    .map(({ text }) => text.slice(0, 100));
}

/** Options given in the query of a redis:// URL. */
function urlEntries(url: string, owner: string): Entry[] {
  const query = /^rediss?:/.test(url) ? (URL.parse(url)?.searchParams ?? []) : [];
  return Array.from(query, ([name, value]) => ({ path: ["redis_url", name], owner, read: () => readLiteral(value) }));
}

/** Finds setter calls, builder calls, assignments, keyword arguments and literal fields in source code or JSON. */
export function readCode(text: string): Source {
  const isPython = /max_connections|BlockingConnectionPool/i.test(text);
  // An import may name a pool class that is never used.
  const tokens = isPython ? tokenize(text.replace(/^[ \t]*from \S+ import .*/gm, ""), "python") : tokenize(text);
  const entries: Entry[] = [];
  const variables = new Variables();
  const brackets: { at: number; symbol: string; lead: string }[] = [];
  // A chained call, `a.setX(1).setY(2)`, has the receiver of the call before it.
  let chainStart = "";

  for (const [at, token] of tokens.entries()) {
    const [before, next] = [tokens[at - 1], tokens[at + 1]];
    if (opens(token)) brackets.push({ at, symbol: token.text, lead: leadUpTo(tokens, at).join(" ") });
    if (closes(token)) brackets.pop();
    if (token.kind === "string") entries.push(...urlEntries(token.text, `url ${at}`).slice(0, MAX_EXPRESSION));
    if (token.kind !== "name" && token.kind !== "string") continue;

    const isMember = isSymbol(before, ".");
    if (!isMember && isSymbol(next, ".")) chainStart = token.text;
    const isDeclared = before?.kind === "name" && token.kind === "name";
    if (isDeclared && /^[A-Z]/.test(before.text)) variables.types.set(token.text, before.text);

    if (token.text === "Value" && isSymbol(before, "@")) {
      const field = tokens.slice(at + 4, at + 4 + MAX_CHAIN);
      const name = field.find((_, i) => isSymbol(field[i + 1], ";", ",", ")", ":", "="));
      if (name) variables.assign(name.text, expressionAt(tokens, at + 2));
    }

    const isCall = isSymbol(next, "(") && !isDeclared && (isMember || /^set[A-Z]/.test(token.text));
    if (!isCall && !isSymbol(next, "=", ":", ":=")) continue;
    const expression = expressionAt(tokens, at + 2);
    const bracket = brackets.at(-1);
    // Go groups its constants in round brackets, too.
    const isArgument = bracket?.symbol === "(" && !/^(const|var)$/.test(bracket.lead);
    if (!isCall && !isMember && !isSymbol(next, ":") && !isArgument) {
      variables.assign(token.text, expression);
      const made = namesIn(expression.slice(0, 6)).join(" ");
      if (made) variables.types.set(token.text, made);
    }
    const isConstant = token.kind === "name" && !isMember && /^[A-Z_]+$/.test(token.text) && isSymbol(next, "=");
    const isOwnField = isMember && /^(this|self)$/.test(tokens[at - 2]?.text ?? "");
    if (isDeclared || isConstant || isOwnField || isSymbol(next, ":=") || expression.length === 0) continue;

    const receiver = isMember ? (tokens[at - 2]?.kind === "name" ? (tokens[at - 2]?.text ?? "") : chainStart) : "";
    const scopes = [
      ...brackets.slice(-MAX_PATH).map(({ lead }) => lead),
      receiver,
      variables.types.get(receiver) ?? "",
    ];
    entries.push({
      path: [...scopes.filter(Boolean), isCall ? token.text.replace(/^set(?=[A-Z])/i, "") : token.text],
      owner: `${bracket?.at} ${receiver}`,
      read: () => foldExpression(expression, variables.lookUp),
    });
  }
  const words = tokens.map(({ text }) => text).join(" ");
  return { entries, words, isCode: true, problems: [] };
}
