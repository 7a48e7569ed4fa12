import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";

export default function NotFound(): ReactNode {
  return (
    <PageHeader
      title="Not found"
      answer="Nothing has this id."
      detail="Check the address for a typing mistake. What it pointed to may also have been deleted."
      back={{ href: "/", label: "Overview" }}
    />
  );
}
