import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";

export default function Forbidden(): ReactNode {
  return <PageHeader title="Your role does not include this page" detail="An admin can change your role." />;
}
