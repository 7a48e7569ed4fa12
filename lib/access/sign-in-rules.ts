export const SHORTEST_PASSWORD = 10;
export const LONGEST_PASSWORD = 128;
export const LINK_DAYS = 3;
export const SESSION_COOKIE = "shadowboard_session";
export const SESSION_SECONDS: number = 14 * 24 * 3600;
