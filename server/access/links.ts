import type { Auth } from "better-auth";
import { LINK_DAYS } from "@/lib/access/password-rules";
import { UserError } from "@/lib/errors";
import { DAY_MS } from "@/lib/time/units";
import { randomSecret } from "@/server/access/secrets";

const LINK_MS = LINK_DAYS * DAY_MS;

/** "reset-password" is the name under which better-auth's `resetPassword` looks its token up. */
type Purpose = "reset-password" | "first-admin";

export function spentLink(): UserError {
  return new UserError("This link has been used or has expired.", 403);
}

/** Returns the link's token. Only its hash is stored. */
export async function issueLink(auth: Auth, purpose: Purpose, target: string): Promise<string> {
  const token = randomSecret();
  const { internalAdapter } = await auth.$context;
  await internalAdapter.createVerificationValue({
    identifier: `${purpose}:${token}`,
    value: target,
    expiresAt: new Date(Date.now() + LINK_MS),
  });
  return token;
}

/** What the link was issued for, while it is valid. */
export async function linkTarget(auth: Auth, purpose: Purpose, token: string): Promise<string | undefined> {
  const { internalAdapter } = await auth.$context;
  const link = await internalAdapter.findVerificationValue(`${purpose}:${token}`);
  return link && link.expiresAt > new Date() ? link.value : undefined;
}
