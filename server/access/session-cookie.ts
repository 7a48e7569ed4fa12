export const SESSION_COOKIE = "shadowboard_session";
export const SESSION_SECONDS: number = 14 * 24 * 3600;

/** The headers in which better-auth expects a session. */
export function carrying(session: string): Headers {
  return new Headers({ cookie: `${SESSION_COOKIE}=${encodeURIComponent(session)}` });
}
