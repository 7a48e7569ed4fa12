import { redirect } from "next/navigation";
import type { NextRequest } from "next/server";
import { strangersContext } from "@/app/_guards/authorize";
import { keepSession, takeAttempt } from "@/app/_guards/session-cookie";
import { attempt } from "@/components/ui/explain-errors";
import { finishSignOn } from "@/server/access/single-sign-on";

export async function GET({ nextUrl }: NextRequest): Promise<never> {
  const { value: outcome = { refusal: "unavailable" } } = await attempt(
    finishSignOn(await strangersContext(), nextUrl.searchParams, await takeAttempt()),
  );
  if ("refusal" in outcome) redirect(`/sign-in?refused=${outcome.refusal}`);
  await keepSession(outcome.session);
  redirect(outcome.next);
}
