"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { guardAction, strangersAction } from "@/app/_guards/action";
import { dropSession, keepSession, sentSession } from "@/app/_guards/session-cookie";
import { email, newPassword, password } from "@/lib/access/people";
import { returnPath } from "@/lib/access/return-path";
import * as firstAdmin from "@/server/access/first-admin";
import * as links from "@/server/access/links";
import * as sessions from "@/server/access/sessions";

/** Our HTTP server has put it there, in place of whatever was sent. */
async function callerAddress(): Promise<string> {
  return (await headers()).get("x-forwarded-for") ?? "";
}

export const signIn = strangersAction(
  z.object({ email, password, next: z.string().optional() }),
  async ({ next, ...login }, context) => {
    await keepSession(await sessions.signIn(context, login, await callerAddress()));
    redirect(returnPath(next));
  },
);

export const createFirstAdmin = strangersAction(
  z.object({ token: z.string(), email, password: newPassword }),
  async ({ token, ...login }, context) => {
    await keepSession(await firstAdmin.createFirstAdmin(context, token, login));
    redirect("/");
  },
);

export const setPassword = strangersAction(
  z.object({ token: z.string(), password: newPassword }),
  async (redemption, context) => {
    await keepSession(await links.setPassword(context, redemption));
    redirect("/");
  },
);

export const changePassword = guardAction(
  "viewer",
  z.object({ currentPassword: password, newPassword }),
  async (passwords, { context, actor }) => {
    const caller = {
      email: actor.name,
      session: (await sentSession()) ?? "",
      address: await callerAddress(),
    };
    await keepSession(await sessions.changePassword(context, caller, passwords));
    return undefined;
  },
);

export const signOut = guardAction("viewer", z.undefined(), async (_, { context }) => {
  await sessions.signOut(context, (await sentSession()) ?? "");
  await dropSession();
  redirect("/sign-in");
});
