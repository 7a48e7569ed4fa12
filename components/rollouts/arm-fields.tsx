"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { type Arm, MAX_ARMS } from "@/lib/rollouts/rollout";

type TypedArm = { cohort: string; weight: string };

export function typedArms(values: Record<string, string>): TypedArm[] {
  return Array.from({ length: MAX_ARMS }, (_, index) => index)
    .filter((index) => `arms.${index}.cohort` in values)
    .map((index) => ({
      cohort: values[`arms.${index}.cohort`] ?? "",
      weight: values[`arms.${index}.weight`] ?? "",
    }));
}

type Props = {
  arms: Arm[];
  /** Only the weights can change. */
  fixed?: boolean;
  /** An arm was added or removed. */
  onResize?: () => void;
};

export function ArmFields({ arms, fixed, onResize }: Props): ReactNode {
  const [rows, setRows] = useState(() =>
    arms.map(({ cohort, weight }, id) => ({ id, cohort, weight: String(Number(weight.toFixed(2))) })),
  );
  const resize = (next: typeof rows): void => {
    setRows(next);
    onResize?.();
  };
  return (
    <div className="flex flex-col gap-2">
      {rows.map(({ id, cohort, weight }, index) => (
        <div key={id} className="grid grid-cols-[1fr_8rem_1.75rem] items-start gap-2">
          <TextField
            name={`arms.${index}.cohort`}
            label={`Arm ${index + 1}`}
            defaultValue={cohort}
            readOnly={fixed}
            spellCheck={false}
          />
          <TextField
            name={`arms.${index}.weight`}
            label={`Weight ${index + 1} (%)`}
            defaultValue={weight}
            inputMode="decimal"
          />
          {!fixed && rows.length > 2 && (
            <Button
              variant="ghost"
              size="icon"
              className="mt-6.5"
              aria-label={`Remove arm ${index + 1}`}
              onClick={() => resize(rows.toSpliced(index, 1))}
            >
              <X size={14} />
            </Button>
          )}
        </div>
      ))}
      {!fixed && rows.length < MAX_ARMS && (
        <Button
          size="sm"
          className="self-start"
          onClick={() => resize([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, cohort: "", weight: "" }])}
        >
          <Plus size={12} /> Add an arm
        </Button>
      )}
    </div>
  );
}
