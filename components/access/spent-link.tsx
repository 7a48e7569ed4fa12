import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";

export function SpentLink({ remedy }: { remedy: string }): ReactNode {
  return (
    <CenteredPage title="This link has been used or has expired">
      <p className="text-muted">{remedy}</p>
      <ButtonLink href="/sign-in">Sign in</ButtonLink>
    </CenteredPage>
  );
}
