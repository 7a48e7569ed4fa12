import type { ReactNode } from "react";
import { Phases } from "@/components/status/phases";
import { StatementsPanel } from "@/components/status/statements-panel";
import { ButtonLink } from "@/components/ui/button";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { risksSection, rolloutsSection } from "@/lib/status/document";
import type { ProjectStatus } from "@/lib/status/report";

export function ProjectSummary({ project }: { project: ProjectStatus }): ReactNode {
  const { next, risks, rollouts } = project;
  return (
    <>
      <Phases project={project} />
      <PanelGrid columns={3}>
        <Panel title="What to do next">
          <p className="normal-nums">
            {next.text} <span className="text-muted">{next.timing}</span>
          </p>
          <div className="mt-auto flex flex-wrap gap-2">
            <ButtonLink variant="primary" href={next.href}>
              {next.action}
            </ButtonLink>
            <ButtonLink href="/status">Share the status</ButtonLink>
          </div>
        </Panel>
        <StatementsPanel section={rolloutsSection(rollouts)} />
        <StatementsPanel section={risksSection(risks)} />
      </PanelGrid>
    </>
  );
}
