"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { useViewParams } from "@/components/ui/use-view-params";

const AIMS = [
  { value: "gap", label: "Least gap" },
  { value: "premature", label: "Fewest premature thresholds" },
];

/** `missed` is the logged scorer's count, which is the cap unless one is given. */
export function FitForm({ missed }: { missed: number }): ReactNode {
  const [params, setParams] = useViewParams(["aim", "maxMissed"]);
  const [aim, setAim] = useState(params.aim ?? "gap");
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        setParams({
          aim,
          maxMissed: (new FormData(event.currentTarget).get("maxMissed") as string | null) || null,
        });
      }}
    >
      <SelectField
        name="aim"
        label="Aim"
        options={AIMS}
        value={aim}
        onChange={({ target }) => setAim(target.value)}
      />
      {aim === "premature" && (
        <TextField
          name="maxMissed"
          label="Most missed"
          type="number"
          min={0}
          className="w-28"
          defaultValue={params.maxMissed ?? ""}
          placeholder={String(missed)}
        />
      )}
      <Button type="submit">Fit</Button>
    </form>
  );
}
