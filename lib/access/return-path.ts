const HERE = "http://shadowboard.invalid";

/** Where to go after signing in: the path that was asked for, unless it leads to another site. */
export function returnPath(asked: string | undefined): string {
  if (!asked || !URL.canParse(asked, HERE)) return "/";
  const url = new URL(asked, HERE);
  if (!url.href.startsWith(`${HERE}/`) || url.pathname.startsWith("//")) return "/";
  // Next's own cache key for a navigation.
  url.searchParams.delete("_rsc");
  return url.pathname + url.search;
}
