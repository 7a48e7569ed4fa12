import type { ReactNode } from "react";
import { ParamSelect } from "@/components/ui/param-select";
import { type ActiveWindow, activeLabel } from "@/lib/population/active";
import { RANGES } from "@/lib/view";

export function ActiveSelect({ unset, chosen }: { unset: string; chosen?: ActiveWindow }): ReactNode {
  const windows: ActiveWindow[] = chosen === "latest" ? [...RANGES, chosen] : [...RANGES];
  return (
    <ParamSelect
      name="active"
      label="Activity"
      unset={unset}
      options={windows.map((value) => ({ value, label: activeLabel(value) }))}
    />
  );
}
