import { randomBytes } from "node:crypto";

export const newId = () => randomBytes(8).toString("hex");
