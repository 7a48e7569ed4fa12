import type { ComponentProps, ReactNode } from "react";
import { PERCENTILE_WORDING, type Percentile } from "@/components/latency/percentiles";
import { Stat } from "@/components/ui/stat";
import type { LatencySummary } from "@/lib/latency/report";

type Props = Partial<ComponentProps<typeof Stat>> & {
  name: Percentile;
  now: LatencySummary;
  before?: LatencySummary | null;
};

export function PercentileStat({ name, now, before, ...stat }: Props): ReactNode {
  return (
    <Stat
      {...PERCENTILE_WORDING[name]}
      format="ms"
      better="lower"
      value={now[name]}
      reason={now.reason ?? undefined}
      previous={before?.[name]}
      {...stat}
    />
  );
}
