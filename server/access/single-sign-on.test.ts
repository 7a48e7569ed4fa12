import { expect, onTestFinished, test } from "vitest";
import { identify } from "@/server/access/identify";
import { emailOfPasswordLink } from "@/server/access/links";
import { addPerson, listPeople, removePerson } from "@/server/access/people";
import { beginSignOn, finishSignOn } from "@/server/access/single-sign-on";
import { readSettings } from "@/server/settings";
import { startProvider } from "@/testing/oidc-provider";
import { tokenOf } from "@/testing/people";
import { describeOnServer, testGame } from "@/testing/test-game";

const DASHBOARD = "http://127.0.0.1:3000";

/** Follows the provider's redirects as a new browser would, up to the one that leads back. */
async function visit(start: string): Promise<URLSearchParams> {
  const cookies = new Map<string, string>();
  let url = new URL(start);
  while (url.origin !== DASHBOARD) {
    const response = await fetch(url, {
      redirect: "manual",
      headers: { cookie: [...cookies.values()].join("; ") },
    });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    expect(response.status, await response.text()).toBe(303);
    url = new URL(response.headers.get("location")!, url);
  }
  return url.searchParams;
}

test("half a set-up, or an issuer without TLS, is refused at the start", () => {
  expect(() => readSettings({ SHADOWBOARD_OIDC_CLIENT_ID: "x" })).toThrow("needs all of");
  expect(() => readSettings({ SHADOWBOARD_OIDC_ISSUER: "http://id.example.com" })).toThrow(
    "must be an https",
  );
});

describeOnServer("single sign-on", () => {
  test("admits invited people by a verified address, and nobody else", async () => {
    const provider = await startProvider(DASHBOARD);
    onTestFinished(provider.close);
    const { context } = await testGame(provider.environment);
    const begin = async (next = "/gates") =>
      (await beginSignOn(context, next)) as { url: string; attempt: string };
    const signOn = async (visitor: typeof provider.visitor, next?: string) => {
      provider.visitor = visitor;
      const { url, attempt } = await begin(next);
      return finishSignOn(context, await visit(url), attempt);
    };
    const actorOf = (outcome: object) => identify(context, outcome);
    const ana = { email: "Ana@example.com", email_verified: true };
    const bo = { email: "bo@example.com", email_verified: true };
    const link = tokenOf(await addPerson(context, "test", { email: "ana@example.com", role: "editor" }));

    expect(await signOn({ ...ana, email_verified: false })).toEqual({ refusal: "unverified" });
    expect(await signOn({ email: ana.email })).toEqual({ refusal: "unverified" });
    expect(await signOn(bo)).toEqual({ refusal: "uninvited" });
    expect(await signOn(null)).toEqual({ refusal: "denied" });
    const signedIn = await signOn(ana);
    expect(signedIn).toMatchObject({ next: "/gates" });
    expect(await actorOf(signedIn)).toMatchObject({ name: "ana@example.com", role: "editor" });
    expect(await emailOfPasswordLink(context, link)).toBeUndefined();
    expect(await signOn(ana, "https://elsewhere.example")).toMatchObject({ next: "/" });

    const [first, second] = [await begin(), await begin()];
    const answer = await visit(first.url);
    expect(await finishSignOn(context, answer, undefined)).toEqual({ refusal: "expired" });
    expect(await finishSignOn(context, answer, second.attempt)).toEqual({ refusal: "expired" });
    expect(await finishSignOn(context, answer, first.attempt)).toHaveProperty("session");
    expect(await finishSignOn(context, answer, first.attempt)).toEqual({ refusal: "unavailable" });
    const otherNonce = second.attempt.replace("idTokenNonce=", "idTokenNonce=x");
    expect(await finishSignOn(context, await visit(second.url), otherNonce)).toEqual({
      refusal: "unavailable",
    });

    await removePerson(context, "test", "ana@example.com");
    expect(await actorOf(signedIn)).toBeUndefined();
    expect(await signOn(ana)).toEqual({ refusal: "uninvited" });

    context.settings.singleSignOn!.domains = ["example.com"];
    expect(await signOn({ ...bo, email: "bo@notexample.com" })).toEqual({ refusal: "uninvited" });
    expect(await signOn({ ...bo, email_verified: false })).toEqual({ refusal: "unverified" });
    expect(await actorOf(await signOn(bo))).toMatchObject({ name: bo.email, role: "viewer" });
    expect(await listPeople(context)).toHaveLength(1);

    context.settings.singleSignOn!.clientSecret = "wrong";
    expect(await signOn(bo)).toEqual({ refusal: "unavailable" });
    provider.close();
    expect(await begin()).toEqual({ refusal: "unavailable" });
  });
});
