export type SingleSignOn = {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** Whoever has a verified address in one of these joins as a viewer, without an invitation. */
  domains: string[];
};

export const SSO_PATH = "/sign-in/sso";
export const SSO_COOKIE = "shadowboard.sso";
export const SSO_SECONDS = 600;

/** The sign-in page gets only the name, so that a link cannot put words on it. */
export const SSO_REFUSALS = {
  unavailable: "Single sign-on is not available. Try again, or ask an admin to look at the server's log.",
  expired: "That sign-in has expired, or was begun in another browser. Try again.",
  denied: "The provider did not sign you in.",
  unverified: "The provider has not verified your email address, so it cannot be matched to anyone here.",
  uninvited: "Nobody here has your email address. Ask an admin to add you.",
};

export type SsoRefusal = keyof typeof SSO_REFUSALS;

export function refusalText(name: unknown): string | undefined {
  return Object.entries(SSO_REFUSALS).find(([known]) => known === name)?.[1];
}
