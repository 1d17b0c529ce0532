import { installStamp } from "./stamp.ts";

// npm runs this after installing in a checkout, and before it packs one: for `npm pack`, or to install a git URL.

const command = process.env.npm_command;
if (command === "ci" || command === "install") installStamp().save();
if (command !== "ci") await import("./refresh.ts");
