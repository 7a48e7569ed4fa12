import { cookies, headers } from "next/headers";
import { SESSION_COOKIE, SESSION_SECONDS } from "@/lib/access/sign-in-rules";

export async function sentSession(): Promise<string | undefined> {
  return (await cookies()).get(SESSION_COOKIE)?.value;
}

export async function keepSession(session: string): Promise<void> {
  (await cookies()).set(SESSION_COOKIE, session, {
    httpOnly: true,
    sameSite: "lax",
    secure: (await headers()).get("x-forwarded-proto") === "https",
    maxAge: SESSION_SECONDS,
  });
}

export async function dropSession(): Promise<void> {
  (await cookies()).delete(SESSION_COOKIE);
}
