import { COMMONS_POOL_DEFAULTS } from "#lib/pool/settings.ts";
import { Unresolved, type Value } from "./entry.ts";
import { readLiteral, unitMs } from "./literal.ts";
import { isSymbol, type Token } from "./tokens.ts";

const CONSTANTS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["Boolean.TRUE", true],
  ["Boolean.FALSE", false],
  ["True", true],
  ["False", false],
  ["None", null],
  ["Integer.MAX_VALUE", 2 ** 31 - 1],
  ["Int.MAX_VALUE", 2 ** 31 - 1],
  ["Duration.ZERO", 0],
  ["PoolConfig.DEFAULT_MAX_TOTAL", COMMONS_POOL_DEFAULTS.maxTotal],
  ["PoolConfig.DEFAULT_MAX_IDLE", COMMONS_POOL_DEFAULTS.maxIdle],
  ["PoolConfig.DEFAULT_MIN_IDLE", COMMONS_POOL_DEFAULTS.minIdle],
]);

const OPERATORS: Record<string, [precedence: number, (a: number, b: number) => number]> = {
  "+": [1, (a, b) => a + b],
  "-": [1, (a, b) => a - b],
  "*": [2, (a, b) => a * b],
  "/": [2, (a, b) => a / b],
  "//": [2, (a, b) => Math.floor(a / b)],
  "<<": [2, (a, b) => a * 2 ** b],
  "**": [3, (a, b) => a ** b],
};

const CONVERSION =
  /^(int|int64|float|Number|parseInt|parseLong|parseBoolean|valueOf|parse|Duration|to(Java|Long|Int)\w*)$/;
/** Look-ups whose second argument is a default, like a placeholder's. */
const LOOKUP = /^(get|getenv|getProperty|getOrDefault|getInt|getInteger|getLong|env|config|int|float)$/i;

function numberOf(value: Value): number {
  if (typeof value === "number") return value;
  if (typeof value === "object" && value) return value.ms;
  throw new Unresolved("it is not a number");
}

function applyCall(name: string, [first, second]: (Value | Unresolved)[]): Value {
  const [method = "", receiver = ""] = name.split(".").reverse();
  if (name === "Duration.of" && typeof first === "number" && typeof second === "object" && second) {
    if (second instanceof Unresolved) throw second;
    return { ms: first * second.ms };
  }
  const argument = second !== undefined && typeof first !== "number" && LOOKUP.test(method) ? second : first;
  const unit = unitMs(method === "toMillis" ? receiver : (/^of(\w+)/.exec(method)?.[1] ?? ""));
  const understood = unit !== undefined || CONVERSION.test(method) || argument !== first;
  if (!understood || argument === undefined) throw new Unresolved(`it depends on a call to ${name}`);
  if (argument instanceof Unresolved) throw argument;
  return unit ? { ms: numberOf(argument) * unit } : argument;
}

/** Folds arithmetic on literals, named constants and durations. Nothing is ever run. */
export function foldExpression(tokens: Token[], constant: (name: string) => Value): Value {
  let at = 0;
  const take = (symbol: string) => isSymbol(tokens[at], symbol) && ++at > 0;

  function member(): string {
    const token = tokens[at++];
    if (token?.kind !== "name") throw new Unresolved("it is not a plain value");
    return token.text;
  }

  /** An argument that cannot be read is no failure yet: a look-up needs only its default. */
  function argument(): Value | Unresolved {
    const start = at;
    for (let depth = 0; at < tokens.length && (depth > 0 || !isSymbol(tokens[at], ",", ")")); at++) {
      depth += Number(isSymbol(tokens[at], "(")) - Number(isSymbol(tokens[at], ")"));
    }
    const afterKeyword = isSymbol(tokens[start + 1], "=") ? start + 2 : start;
    try {
      return foldExpression(tokens.slice(afterKeyword, at), constant);
    } catch (error) {
      if (error instanceof Unresolved) return error;
      throw error;
    }
  }

  function named(first: string): Value {
    let name = first;
    while (take(".")) name += `.${member()}`;
    if (take("(")) {
      const values = [argument()];
      while (take(",")) values.push(argument());
      take(")");
      return applyCall(name, values);
    }
    const unit = unitMs(/^(?:time|ChronoUnit)\.(\w+)$/.exec(name)?.[1] ?? "");
    if (unit) return { ms: unit };
    if (/WHEN_EXHAUSTED_\w+$/.test(name)) return name.endsWith("BLOCK");
    const known = CONSTANTS.get(name.replace(/^\w+(?=PoolConfig\.)/, ""));
    return known === undefined ? constant(name) : known;
  }

  function operand(): Value {
    if (take("-")) return combine("*", -1, operand());
    if (take("(")) {
      if (/^(int|long|byte)$/.test(tokens[at]?.text ?? "") && isSymbol(tokens[at + 1], ")")) {
        at += 2;
        return operand();
      }
      const inner = expression(0);
      take(")");
      return inner;
    }
    const token = tokens[at++];
    if (token?.kind === "name") return named(token.text);
    if (token?.kind === "string") return readLiteral(token.text);
    if (token?.kind !== "number") throw new Unresolved("it is not a plain value");
    const number = Number(token.text.replace(/_|[lL]$/g, ""));
    return Number.isNaN(number) ? readLiteral(token.text) : number;
  }

  /** Kotlin's 30.seconds.toJavaDuration(), and Duration.ofSeconds(30).toMillis(). */
  function withSuffixes(value: Value): Value {
    if (!take(".")) return value;
    const word = member();
    const unit = unitMs(word);
    if (take("(")) take(")");
    if (!unit && word !== "toMillis" && !CONVERSION.test(word)) throw new Unresolved(`it depends on ${word}`);
    return withSuffixes(unit ? { ms: numberOf(value) * unit } : value);
  }

  function combine(symbol: string, left: Value, right: Value): Value {
    const result = OPERATORS[symbol]?.[1](numberOf(left), numberOf(right)) ?? Number.NaN;
    return typeof left === "object" || typeof right === "object" ? { ms: result } : result;
  }

  function expression(above: number): Value {
    let value = withSuffixes(operand());
    for (let token = tokens[at]; token?.kind === "symbol"; token = tokens[at]) {
      const [precedence = 0] = OPERATORS[token.text] ?? [];
      if (precedence <= above) break;
      at++;
      value = combine(token.text, value, expression(precedence));
    }
    return value;
  }

  const value = expression(0);
  if (at < tokens.length) throw new Unresolved("it is not a plain value");
  return value;
}
