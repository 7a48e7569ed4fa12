import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <CenteredPage title="Page not found">
      <p className="text-muted">Nothing is at this address. Check it for a typing mistake.</p>
      <ButtonLink href="/">Go to the overview</ButtonLink>
    </CenteredPage>
  );
}
