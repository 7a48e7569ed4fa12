import { redirect } from "next/navigation";
import type { NextRequest } from "next/server";
import { strangersContext } from "@/app/_guards/authorize";
import { keepAttempt } from "@/app/_guards/session-cookie";
import { returnPath } from "@/lib/access/return-path";
import { beginSignOn } from "@/server/access/single-sign-on";

export async function GET({ nextUrl }: NextRequest): Promise<never> {
  const next = returnPath(nextUrl.searchParams.get("next") ?? undefined);
  const begun = await beginSignOn(await strangersContext(), next);
  if ("refusal" in begun) redirect(`/sign-in?refused=${begun.refusal}`);
  await keepAttempt(begun.attempt);
  redirect(begun.url);
}
