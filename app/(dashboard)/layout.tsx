import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { signOut } from "@/app/(access)/actions";
import { AccountMenu } from "@/components/access/account-menu";
import { PlayerSearch } from "@/components/players/player-search";
import { LiveStatus } from "@/components/shell/live-status";
import { Shell } from "@/components/shell/shell";

import { attempt } from "@/components/ui/explain-errors";
import { hasRole } from "@/lib/roles";
import { holdsImports } from "@/server/import/permission";
import { readStatus } from "@/server/summaries/status";
import { timeMarkers } from "@/server/time-markers";

async function loadShell(children: ReactNode): Promise<ReactNode> {
  const { context, actor } = await guardPage("viewer");
  const [status, markers, imported] = await Promise.all([
    readStatus(context),
    timeMarkers(context),
    holdsImports(context),
  ]);
  return (
    <Shell
      display={{
        timeZone: status.timeZone,
        simulated: status.simulated,
        releases: status.releases,
        exclusions: status.exclusions,
        markers,
        segments: status.segments,
        command: context.settings.command,
      }}
      status={<LiveStatus rendered={{ status, checkedAt: context.now() }} imported={imported} />}
      search={<PlayerSearch />}
      account={<AccountMenu actor={actor} signOut={signOut} />}
      isAdmin={hasRole(actor, "admin")}
    >
      {children}
    </Shell>
  );
}

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { value, error } = await attempt(loadShell(children));
  if (error === undefined) return value;
  // With the database away the shell still stands, and polls until it is back.
  return <Shell status={<LiveStatus rendered={{ problem: error }} />}>{children}</Shell>;
}
