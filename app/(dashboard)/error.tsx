"use client";

import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";
import { PageHeader } from "@/components/ui/page-header";

export default function DashboardError({ retry }: { retry: () => void }): ReactNode {
  return (
    <>
      <PageHeader title="Something went wrong" />
      <PageFailure retry={retry} />
    </>
  );
}
