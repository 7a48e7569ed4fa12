import type { ReactNode } from "react";
import { SegmentField } from "@/components/segments/segment-field";
import { CheckboxField, TextField } from "@/components/ui/fields";
import { CHAPTERS } from "@/lib/game";
import { chapterLabel } from "@/lib/labels";
import type { PlanInput } from "@/lib/rollouts/lifecycle/inputs";
import type { Eligibility } from "@/lib/rollouts/rollout";

export function typedEligibility(values: Record<string, string>): PlanInput["eligibility"] {
  return {
    chapters: CHAPTERS.filter((chapter) => `chapter.${chapter}` in values),
    activeWithinDays: values["eligibility.activeWithinDays"]?.trim() || null,
    newPlayersOnly: "newPlayersOnly" in values,
    segment: values["eligibility.segment"] || undefined,
  };
}

export function EligibilityFields({ eligibility }: { eligibility: Eligibility }): ReactNode {
  return (
    <>
      <fieldset>
        <legend className="mb-1 font-medium">Chapters</legend>
        <div className="flex flex-wrap gap-x-5 gap-y-1">
          {CHAPTERS.map((chapter) => (
            <CheckboxField
              key={chapter}
              name={`chapter.${chapter}`}
              label={chapterLabel(chapter)}
              defaultChecked={eligibility.chapters.includes(chapter)}
            />
          ))}
        </div>
        <p className="mt-1 text-muted text-xs">With none ticked, every chapter is eligible.</p>
      </fieldset>
      <SegmentField segment={eligibility.segment} />
      <TextField
        name="eligibility.activeWithinDays"
        label="Active in the last (days)"
        hint="Others join when they come back. Leave it empty to enrol idle players too."
        defaultValue={eligibility.activeWithinDays ?? ""}
        inputMode="numeric"
      />
      <CheckboxField
        name="newPlayersOnly"
        label="Only players who are new after the start"
        defaultChecked={eligibility.newPlayersOnly}
      />
    </>
  );
}
