import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { isUserError } from "#lib/model/errors.ts";
import type { Actor } from "#lib/model/team.ts";
import { type Runtime, runtime } from "#lib/runtime/handle.ts";

export async function orNotFound<T>(reading: Promise<T>): Promise<T> {
  return reading.catch((error) =>
    isUserError(error) && error.code === "not_found" ? notFound() : Promise.reject(error),
  );
}

/** Null for a stranger. */
export const currentActor = cache(async () => runtime().auth.actorOf(await headers()));

/** How a page reads data. The proxy has checked the sign-in, but data does not rest on one check in a matcher. */
export async function load<T>(read: (runtime: Runtime, actor: Actor) => Promise<T>): Promise<T> {
  return orNotFound(read(runtime(), (await currentActor()) ?? redirect("/sign-in")));
}

/** For pages that only an admin may see. */
export const loadAsAdmin = <T>(read: (runtime: Runtime) => Promise<T>) =>
  load((runtime, { role }) => (role === "admin" ? read(runtime) : redirect("/settings/account")));
