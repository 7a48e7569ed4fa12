import type { OAuthProvider } from "better-auth";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import type { SingleSignOn } from "@/lib/access/single-sign-on";
import { randomSecret } from "@/server/digest";

/** better-auth's client for the provider. It has no database, so no transaction stays open during a request. */
export async function discoverProvider(
  { issuer, clientId, clientSecret }: SingleSignOn,
  baseURL: string | undefined,
): Promise<OAuthProvider> {
  const plugin = genericOAuth({
    config: [
      {
        ...{ providerId: "oidc", clientId, clientSecret },
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        scopes: ["openid", "email"],
        authentication: "basic",
        requireIdTokenVerification: true,
      },
    ],
  });
  const quiet = { logger: { disabled: true }, telemetry: { enabled: false } };
  const [provider] = (
    await betterAuth({ baseURL, secret: randomSecret(), plugins: [plugin], ...quiet }).$context
  ).socialProviders;
  if (!provider) throw new Error(`${issuer} gave no usable OpenID configuration`);
  if (provider.issuer?.replace(/\/$/, "") !== issuer)
    throw new Error(`${issuer} calls itself ${provider.issuer}`);
  return provider;
}
