export const THEME_COOKIE = "shadowboard-theme";
