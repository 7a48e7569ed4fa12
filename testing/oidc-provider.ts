import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
// @ts-expect-error: the package has no types
import Provider from "oidc-provider";

type Person = { email?: string; email_verified?: boolean };

/** A real OpenID provider on loopback. Its `visitor` signs in and consents at once, and null declines. */
export async function startProvider(dashboard: string) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = { client_id: "shadowboard", client_secret: "a secret+for/tests" };
  const stand = {
    visitor: null as Person | null,
    environment: {
      SHADOWBOARD_PUBLIC_URL: dashboard,
      SHADOWBOARD_OIDC_ISSUER: issuer,
      SHADOWBOARD_OIDC_CLIENT_ID: client.client_id,
      SHADOWBOARD_OIDC_CLIENT_SECRET: client.client_secret,
    },
    close: () => void server.close().closeAllConnections(),
  };
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${dashboard}/sign-in/sso/callback`] }],
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    findAccount: (_: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...stand.visitor }) }),
  });
  const serve = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return serve(request, response);
    const grant = new provider.Grant({ accountId: "visitor", clientId: client.client_id });
    grant.addOIDCScope("openid email");
    const consent = { login: { accountId: "visitor" }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(
      request,
      response,
      stand.visitor ? consent : { error: "access_denied" },
    );
  });
  return stand;
}
