"use client";

import { Printer } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function PrintButton(): ReactNode {
  return (
    <Button onClick={(): void => window.print()}>
      <Printer size={14} />
      Print
    </Button>
  );
}
