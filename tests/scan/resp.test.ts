import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeCommand, encodeForEach, Refusal, RespDecoder } from "#lib/redis/resp.ts";

const text = fc.string({ unit: fc.constantFrom(..."\r\n$*:-1a\xff") });
const { reply } = fc.letrec((tie) => ({
  reply: fc.oneof(
    fc.integer(),
    text,
    fc.constantFrom(null, new Refusal("ERR no")),
    fc.array(tie("reply"), { maxLength: 3 }),
  ),
}));

function encode(value) {
  if (value === null) return "$-1\r\n";
  if (value instanceof Refusal) return `-${value.message}\r\n`;
  if (Array.isArray(value)) return `*${value.length}\r\n${value.map(encode).join("")}`;
  return typeof value === "number" ? `:${value}\r\n` : `$${value.length}\r\n${value}\r\n`;
}

test("replies read the same in pieces of any size", () => {
  return fc.assert(
    fc.property(fc.array(reply), fc.integer({ min: 1, max: 40 }), (replies, size) => {
      const read = [];
      const decoder = new RespDecoder((value) => read.push(value));
      const whole = replies.map(encode).join("");
      for (let at = 0; at < whole.length; at += size) decoder.write(whole.slice(at, at + size));
      expect(read).toEqual(replies);
    }),
  );
});

test("a batch is its commands one after another", () => {
  return fc.assert(
    fc.property(fc.array(text), fc.array(text, { maxLength: 2 }), (keys, options) => {
      expect(encodeForEach(["A", "B"], keys, options)).toBe(
        keys.map((key) => encodeCommand("A", "B", key, ...options)).join(""),
      );
    }),
  );
});

test("what is not the protocol is refused", () => {
  expect(() => new RespDecoder(() => {}).write("HTTP/1.1 400 Bad Request\r\n")).toThrow("Protocol error");
});
