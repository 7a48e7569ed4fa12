import { headers } from "next/headers";
import { forbidden, redirect } from "next/navigation";
import { authorize, type Session } from "@/app/_guards/authorize";
import { returnPath } from "@/lib/access/return-path";
import { isUserError } from "@/lib/errors";
import type { Role } from "@/lib/roles";

async function signInPath(): Promise<string> {
  const next = returnPath((await headers()).get("x-requested-path") ?? undefined);
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** The first call of every page and layout, and their only way to the context. */
export async function guardPage(role: Role = "viewer"): Promise<Session> {
  try {
    return await authorize(role, "read");
  } catch (error) {
    if (isUserError(error) && error.status === 401) redirect(await signInPath());
    if (isUserError(error) && error.status === 403) forbidden();
    throw error;
  }
}
