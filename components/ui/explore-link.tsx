"use client";

import { Telescope } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { Start } from "@/lib/explore/starters";
import { VIEW_PARAMETERS, viewHref } from "@/lib/view";

/** For the panels that name no start of their own, by the first part of the page's path. */
const PAGE_STARTS: Record<string, Start> = {
  "": { measure: "mae", by: "day" },
  agreement: { measure: "mae" },
  latency: { measure: "p99" },
  population: { measure: "players", by: "mood" },
  players: { measure: "mae" },
  messages: { measure: "messages", by: "day" },
  segments: { measure: "players", by: "segment" },
  journeys: { measure: "retention_d7", by: "joined" },
  tuning: { measure: "bias", by: "chapter" },
  releases: { measure: "mae", by: "release" },
  reviews: { measure: "mae", by: "chapter" },
  notes: { measure: "mae", by: "day" },
  cohorts: { measure: "messages_per_session", by: "cohort" },
  outcomes: { measure: "messages_per_session", by: "cohort" },
  gates: { measure: "mae", by: "day" },
  status: { measure: "mae", by: "day" },
};

/** A panel's question on `/explore`, under the filters of the page that it is on. */
export function ExploreLink({ start: own }: { start?: Start }): ReactNode {
  const [path, query] = [usePathname(), useSearchParams()];
  const start = own ?? PAGE_STARTS[path.split("/")[1] ?? ""];
  if (!start) return null;
  const carried = [...query].filter(
    ([name]) => !(name in start) && VIEW_PARAMETERS.some((each) => each === name),
  );
  const href = [viewHref("/explore", start), String(new URLSearchParams(carried))].filter(Boolean).join("&");
  return (
    <Link href={href} className="menu-item">
      <Telescope size={14} />
      Explore from here
    </Link>
  );
}
