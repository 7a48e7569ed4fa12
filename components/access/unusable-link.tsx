import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";

/** `failure` is why the link could not be checked. Without one, it is spent. */
export function UnusableLink({ remedy, failure }: { remedy: string; failure?: string }): ReactNode {
  return (
    <CenteredPage
      title={failure ? "This link cannot be checked now" : "This link has been used or has expired"}
    >
      <p className="text-muted">{failure ?? remedy}</p>
      {!failure && <ButtonLink href="/sign-in">Sign in</ButtonLink>}
    </CenteredPage>
  );
}
