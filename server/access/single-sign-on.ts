import { setTimeout as sleep } from "node:timers/promises";
import type { OAuthProvider } from "better-auth";
import { deleteExpiredSignIns, deleteLinksTo, selectPeople } from "@/db/access/people";
import { recordAccessChange } from "@/db/audit";
import { lock } from "@/db/database";
import { returnPath } from "@/lib/access/return-path";
import { SSO_PATH, type SsoRefusal } from "@/lib/access/single-sign-on";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";
import { randomSecret } from "@/server/digest";

const PROVIDER_TIMEOUT_MS = 10_000;

type Refused = { refusal: SsoRefusal };

/** Logs why the provider could not be used, which is no business of a stranger's. */
async function askProvider<Answer>(
  { settings: { singleSignOn, publicUrl }, log }: Context,
  ask: (provider: OAuthProvider, redirectURI: string) => Promise<Answer>,
): Promise<Answer | Refused> {
  if (!singleSignOn) return { refusal: "unavailable" };
  const { discoverProvider } = await import("@/server/access/oidc-client");
  try {
    return await Promise.race([
      discoverProvider(singleSignOn, publicUrl).then((provider) =>
        ask(provider, `${publicUrl}${SSO_PATH}/callback`),
      ),
      sleep(PROVIDER_TIMEOUT_MS, null, { ref: false }).then(() =>
        Promise.reject(new Error("no answer in time")),
      ),
    ]);
  } catch (error) {
    // The token endpoint's refusals, such as invalid_client, come as plain objects.
    const { message, error: code } = error as { message?: string; error?: string };
    log.error({ failure: code ?? message }, "single sign-on failed");
    return { refusal: "unavailable" };
  }
}

/** `attempt` goes into a cookie, which ties the provider's answer to this browser. */
export function beginSignOn(
  context: Context,
  next: string,
): Promise<{ url: string; attempt: string } | Refused> {
  const [state, codeVerifier, idTokenNonce] = [
    randomSecret(),
    randomSecret() + randomSecret(),
    randomSecret(),
  ];
  return askProvider(context, async (provider, redirectURI) => ({
    url: String(await provider.createAuthorizationURL({ state, codeVerifier, idTokenNonce, redirectURI })),
    attempt: String(new URLSearchParams({ state, codeVerifier, idTokenNonce, next })),
  }));
}

function admit(context: Context, email: string): Promise<{ session: string } | Refused> {
  return withAuth(context, "write", "single sign-on", async (auth, tx) => {
    await lock(tx, "people");
    const { internalAdapter, secret } = await auth.$context;
    let id = (await selectPeople(tx, email))[0]?.id;
    if (!id) {
      if (!context.settings.singleSignOn?.domains.includes(email.slice(email.lastIndexOf("@") + 1)))
        return { refusal: "uninvited" };
      const after = { role: "viewer" };
      ({ id } = await internalAdapter.createUser({ email, name: email, ...after }, { method: "admin" }));
      await recordAccessChange(tx, {
        actor: email,
        action: "person.sign_up",
        subject: `person:${email}`,
        after,
      });
    }
    // Their invitation would otherwise let whoever finds it choose a password.
    await deleteLinksTo(tx, id);
    await deleteExpiredSignIns(tx);
    const { token } = await internalAdapter.createSession(id);
    const { makeSignature } = await import("better-auth/crypto");
    return { session: `${token}.${await makeSignature(token, secret)}` };
  });
}

/** `answer` is the query with which the provider sent the browser back. */
export async function finishSignOn(
  context: Context,
  answer: URLSearchParams,
  attempt: string | undefined,
): Promise<{ session: string; next: string } | Refused> {
  const { state, codeVerifier, idTokenNonce, next } = Object.fromEntries(new URLSearchParams(attempt));
  const { state: echoed, code, iss } = Object.fromEntries(answer);
  if (!state || !codeVerifier || !idTokenNonce || echoed !== state) return { refusal: "expired" };
  if (!code) return { refusal: "denied" };

  const person = await askProvider(context, async (provider, redirectURI) => {
    if (iss && iss !== provider.issuer) throw new Error("the answer names another issuer");
    const tokens = await provider.validateAuthorizationCode({ code, codeVerifier, redirectURI });
    const found =
      tokens?.idToken && (await provider.getUserInfo({ ...tokens, expectedIdTokenNonce: idTokenNonce }));
    if (!found) throw new Error("the provider gave no valid ID token");
    return { email: found.user.email, isVerified: found.user.emailVerified };
  });
  if ("refusal" in person) return person;
  // Lowering the case of other letters can turn one address into another, as with the Kelvin sign.
  if (!person.email || !person.isVerified || /[^!-~]/.test(person.email)) return { refusal: "unverified" };
  const admitted = await admit(context, person.email.toLowerCase());
  return "refusal" in admitted ? admitted : { ...admitted, next: returnPath(next) };
}
