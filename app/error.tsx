"use client";

import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageFailure } from "@/components/shell/page-failure";

export default function RootError({ retry }: { retry: () => void }): ReactNode {
  return (
    <CenteredPage title="Something went wrong">
      <PageFailure retry={retry} />
    </CenteredPage>
  );
}
