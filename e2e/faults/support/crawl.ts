import type { App } from "@/testing/start-app";
import { builtEndpoints } from "../../support/endpoints";

/** Every page and GET route of the build, such as `/players/[id]`. */
export function readableRoutes(): string[] {
  return builtEndpoints().flatMap(({ name }) => (name.startsWith("GET ") ? name.slice("GET ".length) : []));
}

/** Like Next, prefers a route with no dynamic segment. */
function routeOf(path: string, routes: string[]): string | undefined {
  if (routes.includes(path)) return path;
  return routes.find((route) => new RegExp(`^${route.replace(/\[[^\]]+\]/g, "[^/]+")}$`).test(path));
}

/**
 * Follows the pages' own links from `starts`, so that a new parameter is tried without anyone listing it.
 * Returns the addresses found for each route, and the values seen for each parameter.
 */
export async function crawl(app: App, headers: Record<string, string>, starts: string[]) {
  const routes = readableRoutes();
  const addresses = new Map<string, URL[]>(routes.map((route) => [route, []]));
  const known = new Map<string, string[]>();
  const shapes = new Set<string>();
  const queue = [...routes.filter((route) => !route.includes("[")), ...starts];
  for (const link of queue) {
    const address = new URL(link, app.url);
    for (const [name, value] of address.searchParams)
      known.set(name, [...new Set([...(known.get(name) ?? []), value])]);
    const route = routeOf(address.pathname, routes);
    const shape = `${route}?${[...address.searchParams.keys()].sort()}`;
    if (!route || shapes.has(shape)) continue;
    shapes.add(shape);
    const found = addresses.get(route) as URL[];
    if (found.push(address) > 1) continue;
    const html = await (await fetch(address, { headers })).text();
    for (const [, href] of html.matchAll(/<a [^>]*href="([/?][^"]*)"/g))
      queue.push(new URL(href.replaceAll("&amp;", "&"), address).href);
  }
  return { addresses, known };
}
