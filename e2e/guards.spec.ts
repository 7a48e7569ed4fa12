import { ROLES, type TokenRole } from "@/lib/roles";
import { fillGameDatabase } from "@/testing/game-database";
import { runCli } from "@/testing/run-cli";
import type { App } from "@/testing/start-app";
import { roleNeeded } from "./support/access-rules";
import { builtEndpoints, type Endpoint } from "./support/endpoints";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

type Caller = { label: string; role?: TokenRole; readOnly?: boolean; headers: Record<string, string> };

const REFUSALS = {
  page: { stranger: /NEXT_REDIRECT;replace;\/sign-in/, forbidden: /NEXT_HTTP_ERROR_FALLBACK;403/ },
  action: {
    stranger: /"message":"Sign in first/,
    forbidden: /"message":"(This needs the|A token can only read|This token can only send)/,
  },
};

async function outcome(app: App, endpoint: Endpoint, caller: Caller): Promise<string> {
  const { kind, method, path, body } = endpoint;
  const headers = { ...endpoint.headers, ...caller.headers };
  const response = await fetch(app.url + path, { method, body, headers });
  const text = await response.text();
  if (response.status === 405) return "absent";
  if (response.status >= 500) return "broken";
  if (headers.rsc && text.includes("Skip to content")) return "checked by the layout, which proves nothing";
  if (kind === "route") return { 401: "stranger", 403: "forbidden" }[response.status] ?? "admitted";
  if (response.redirected && new URL(response.url).pathname === "/sign-in" && path !== "/sign-in")
    return "stranger";
  return Object.entries(REFUSALS[kind]).find(([, sign]) => sign.test(text))?.[0] ?? "admitted";
}

function expectedOutcome(endpoint: Endpoint, { role, readOnly }: Caller): string {
  const needed = roleNeeded(endpoint);
  if (role === "signals" && endpoint.name.startsWith("GET /sign-in")) return "forbidden";
  if (needed === "nobody") return "admitted";
  if (!role) return "stranger";
  if (role === "signals") return endpoint.name === "POST /api/v1/signals" ? "admitted" : "forbidden";
  if (readOnly && endpoint.method !== "GET") return "forbidden";
  return ROLES.indexOf(role) >= ROLES.indexOf(needed) ? "admitted" : "forbidden";
}

test("every page, route and action admits the roles that it should, and nobody else", async ({
  page,
  game,
  serve,
}) => {
  test.slow();
  await fillGameDatabase(game.url, { players: 20, rows: 400, seed: 0.1 });
  const app = await serve({ DATABASE_URL: game.url });
  const callers: Caller[] = [
    { label: "a stranger", headers: {} },
    { label: "an unknown token", headers: { authorization: "Bearer sbt_unknown" } },
  ];
  for (const role of ROLES) {
    await signIn(page, app, role);
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    const token = (await runCli(["token", "create", "--role", role], app.environment)).stdout.trim();
    callers.push(
      { label: `${role} by password`, role, headers: { cookie } },
      { label: `${role} by token`, role, readOnly: true, headers: { authorization: `Bearer ${token}` } },
    );
  }
  const sender = (await runCli(["token", "create", "--role", "signals"], app.environment)).stdout.trim();
  callers.push({
    label: "the game's token",
    role: "signals",
    headers: { authorization: `Bearer ${sender}` },
  });
  await page.close();

  const endpoints = builtEndpoints();
  expect(new Set(endpoints.map(({ kind }) => kind))).toEqual(new Set(["page", "route", "action"]));
  const wrong: string[] = [];
  for (const endpoint of endpoints) {
    for (const caller of callers) {
      const [got, expected] = [await outcome(app, endpoint, caller), expectedOutcome(endpoint, caller)];
      if (got === "absent") break;
      if (got !== expected) wrong.push(`${endpoint.name} for ${caller.label}: ${got}, not ${expected}`);
    }
  }
  expect(wrong, "guard these, or list them in support/access-rules.ts").toEqual([]);
});
