"use client";

import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { useViewParams } from "@/components/ui/use-view-params";
import { describeRule, rulesTouching } from "@/lib/exclusions/exclusion";
import { plural } from "@/lib/format";
import type { Span } from "@/lib/time/period";

const MOST_NAMED = 3;

type Props = {
  /** The stretches of time that the page covers, unless it covers all. */
  spans?: Span[];
  /** For a page about one player, whom the exclusions of players do not affect. */
  timesOnly?: boolean;
  /** For a page that cannot bring back what is left out. */
  fixed?: boolean;
};

/** Says what the exclusions leave out of a page, and brings it back. */
export function ExclusionNotice({ spans, timesOnly, fixed }: Props): ReactNode {
  const { exclusions = [], timeZone } = useDisplay();
  const [params, setParams] = useViewParams(["exclusions"]);
  const rules = (spans ? rulesTouching(exclusions, ...spans) : exclusions).filter(
    ({ span }) => span || !timesOnly,
  );
  if (rules.length === 0) return null;
  const isOff = !fixed && params.exclusions?.trim().toLowerCase() === "off";
  const named = rules.slice(0, MOST_NAMED).map((rule) => describeRule(rule, timeZone));
  const others = rules.length > MOST_NAMED ? [plural(rules.length - MOST_NAMED, "more exclusion")] : [];
  return (
    <Notice tone={isOff ? "warn" : "info"}>
      <p data-testid="exclusions">
        {isOff ? "Counted here, although excluded" : "Left out"}: {[...named, ...others].join("; ")}.{" "}
        <span className="inline-flex gap-3 print:hidden">
          {!fixed && (
            <button
              type="button"
              className="link"
              onClick={() => setParams({ exclusions: isOff ? null : "off" })}
            >
              {isOff ? "Leave it out again" : "Show it again"}
            </button>
          )}
          <Link href="/exclusions" className="link">
            All exclusions
          </Link>
        </span>
      </p>
    </Notice>
  );
}
