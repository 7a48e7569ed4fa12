import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { LiveStatus } from "@/components/shell/live-status";
import { Shell } from "@/components/shell/shell";
import { attempt } from "@/components/ui/explain-errors";
import { readStatus } from "@/server/summaries/status";
import { timeMarkers } from "@/server/time-markers";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { context } = await guardPage("viewer");
  // With the database away the shell still stands, and polls until it is back.
  const [status, markers] = await Promise.all([attempt(readStatus(context)), attempt(timeMarkers(context))]);
  const check = status.value ? { status: status.value, checkedAt: context.now() } : { problem: status.error };
  const display = {
    timeZone: context.settings.timeZone,
    simulated: status.value?.simulated ?? false,
    markers: markers.value ?? [],
  };
  return (
    <Shell display={display} status={<LiveStatus rendered={check} />}>
      {children}
    </Shell>
  );
}
