import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { Shell } from "@/components/shell/shell";
import { attempt } from "@/components/ui/explain-errors";
import { isSimulated } from "@/server/display";
import { timeMarkers } from "@/server/time-markers";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { context } = await guardPage("viewer");
  // With the database away the shell still stands, and the page inside it names the cause.
  const [simulated, markers] = await Promise.all([
    attempt(isSimulated(context)),
    attempt(timeMarkers(context)),
  ]);
  const display = {
    timeZone: context.settings.timeZone,
    simulated: simulated.value ?? false,
    markers: markers.value ?? [],
  };
  return <Shell display={display}>{children}</Shell>;
}
