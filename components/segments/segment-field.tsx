"use client";

import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";
import { SelectField } from "@/components/ui/fields";

/** A rollout's choice of segment. */
export function SegmentField({ segment = "" }: { segment?: string }): ReactNode {
  const { segments } = useDisplay();
  if (segments.length === 0) return null;
  return (
    <SelectField
      name="eligibility.segment"
      label="Segment"
      hint="A player must be in it to enrol, and stays enrolled after leaving it."
      defaultValue={segment}
      options={[
        { value: "", label: "Any player" },
        ...segments.map((name) => ({ value: name, label: name })),
      ]}
    />
  );
}
