import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { isUserError } from "#lib/model/errors.ts";
import { type Runtime, runtime } from "#lib/runtime/handle.ts";

export async function orNotFound<T>(reading: Promise<T>): Promise<T> {
  return reading.catch((error) =>
    isUserError(error) && error.code === "not_found" ? notFound() : Promise.reject(error),
  );
}

/** How a page reads data. The proxy has checked the sign-in, but data does not rest on one check in a matcher. */
export async function load<T>(read: (runtime: Runtime) => Promise<T>): Promise<T> {
  if (!(await runtime().auth.actorOf(await headers()))) redirect("/sign-in");
  return orNotFound(read(runtime()));
}
