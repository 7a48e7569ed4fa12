import { cookies, headers } from "next/headers";
import { SESSION_COOKIE, SESSION_SECONDS } from "@/lib/access/sign-in-rules";
import { SSO_COOKIE, SSO_SECONDS } from "@/lib/access/single-sign-on";

export async function sentSession(): Promise<string | undefined> {
  return (await cookies()).get(SESSION_COOKIE)?.value;
}

async function keep(name: string, value: string, maxAge: number): Promise<void> {
  (await cookies()).set(name, value, {
    httpOnly: true,
    sameSite: "lax",
    secure: (await headers()).get("x-forwarded-proto") === "https",
    maxAge,
  });
}

export function keepSession(session: string): Promise<void> {
  return keep(SESSION_COOKIE, session, SESSION_SECONDS);
}

export async function dropSession(): Promise<void> {
  (await cookies()).delete(SESSION_COOKIE);
}

/** Holds a single sign-on while the browser is at the provider. */
export function keepAttempt(attempt: string): Promise<void> {
  return keep(SSO_COOKIE, attempt, SSO_SECONDS);
}

export async function takeAttempt(): Promise<string | undefined> {
  const jar = await cookies();
  const attempt = jar.get(SSO_COOKIE)?.value;
  jar.delete(SSO_COOKIE);
  return attempt;
}
