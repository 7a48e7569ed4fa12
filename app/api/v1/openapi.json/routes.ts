import type { Route } from "@/app/_guards/route";
import type { Operation } from "@/lib/api/openapi";

type Routes = Record<string, () => Promise<object>>;

/** Every other route under /api/v1, by its path there. A test names any that is missing, or has no contract. */
export const ROUTES: Routes = {
  "/decisions/{id}": () => import("@/app/api/v1/decisions/[id]/route"),
  "/explore.csv": () => import("@/app/api/v1/explore.csv/route"),
  "/exports/{table}": () => import("@/app/api/v1/exports/[table]/route"),
  "/health/{check}/csv": () => import("@/app/api/v1/health/[check]/csv/route"),
  "/imports/{table}": () => import("@/app/api/v1/imports/[table]/route"),
  "/messages.csv": () => import("@/app/api/v1/messages.csv/route"),
  "/metrics": () => import("@/app/api/v1/metrics/route"),
  "/notes.csv": () => import("@/app/api/v1/notes.csv/route"),
  "/players/{id}/messages": () => import("@/app/api/v1/players/[id]/messages/route"),
  "/players/{id}/messages.csv": () => import("@/app/api/v1/players/[id]/messages.csv/route"),
  "/players/csv": () => import("@/app/api/v1/players/csv/route"),
  "/players/search": () => import("@/app/api/v1/players/search/route"),
  "/reports/agreement": () => import("@/app/api/v1/reports/agreement/route"),
  "/reports/alerts": () => import("@/app/api/v1/reports/alerts/route"),
  "/reports/audit": () => import("@/app/api/v1/reports/audit/route"),
  "/reports/exclusions": () => import("@/app/api/v1/reports/exclusions/route"),
  "/reports/explore": () => import("@/app/api/v1/reports/explore/route"),
  "/reports/gate": () => import("@/app/api/v1/reports/gate/route"),
  "/reports/gate/{gate}": () => import("@/app/api/v1/reports/gate/[gate]/route"),
  "/reports/health": () => import("@/app/api/v1/reports/health/route"),
  "/reports/journeys": () => import("@/app/api/v1/reports/journeys/route"),
  "/reports/latency": () => import("@/app/api/v1/reports/latency/route"),
  "/reports/messages": () => import("@/app/api/v1/reports/messages/route"),
  "/reports/overview": () => import("@/app/api/v1/reports/overview/route"),
  "/reports/player/{id}": () => import("@/app/api/v1/reports/player/[id]/route"),
  "/reports/players": () => import("@/app/api/v1/reports/players/route"),
  "/reports/population": () => import("@/app/api/v1/reports/population/route"),
  "/reports/releases": () => import("@/app/api/v1/reports/releases/route"),
  "/reports/reviews": () => import("@/app/api/v1/reports/reviews/route"),
  "/reports/rollout": () => import("@/app/api/v1/reports/rollout/route"),
  "/reports/rollout/{phase}": () => import("@/app/api/v1/reports/rollout/[phase]/route"),
  "/reports/scenario": () => import("@/app/api/v1/reports/scenario/route"),
  "/reports/segments": () => import("@/app/api/v1/reports/segments/route"),
  "/reports/self-check": () => import("@/app/api/v1/reports/self-check/route"),
  "/reports/signals": () => import("@/app/api/v1/reports/signals/route"),
  "/reports/status": () => import("@/app/api/v1/reports/status/route"),
  "/reports/tune": () => import("@/app/api/v1/reports/tune/route"),
  "/reviews.csv": () => import("@/app/api/v1/reviews.csv/route"),
  "/scenarios": () => import("@/app/api/v1/scenarios/route"),
  "/signals": () => import("@/app/api/v1/signals/route"),
  "/status": () => import("@/app/api/v1/status/route"),
};

export async function operationsOf(routes: Routes): Promise<(Operation & Pick<Route, "handle">)[]> {
  const found = Object.entries(routes).map(async ([path, load]) =>
    Object.entries((await load()) as Record<string, Route>).flatMap(([method, { role, handle, contract }]) =>
      contract ? { ...contract, path, method: method.toLowerCase(), role, handle } : [],
    ),
  );
  return (await Promise.all(found)).flat();
}
