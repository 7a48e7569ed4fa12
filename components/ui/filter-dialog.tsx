"use client";

import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useDisplay } from "@/components/ui/display";
import { CheckboxField, SelectField, TextField } from "@/components/ui/fields";
import type { Condition } from "@/lib/query/conditions";
import {
  DIMENSION_NAMES,
  DIMENSIONS,
  type DimensionName,
  NO_SEGMENT,
  readValue,
} from "@/lib/query/dimensions";
import { releaseNames } from "@/lib/releases/release";

type Props = {
  /** Those in force. Choosing one's dimension edits it. */
  conditions: Condition[];
  cohorts: readonly string[];
  onApply: (condition: Condition) => void;
};

const MEANINGS = { message: "Of the message, when it was sent.", player: "Of the player, as they are now." };

function ConditionForm({ conditions, cohorts, onApply }: Props): ReactNode {
  const inForce = (dimension: DimensionName): Condition =>
    conditions.find((each) => each.dimension === dimension) ?? { dimension, values: [], negated: false };
  const [condition, setCondition] = useState(() => inForce("mood"));
  const { dimension, values, negated } = condition;
  const { segments, releases = [] } = useDisplay();
  const names: Partial<Record<DimensionName, readonly string[]>> = {
    cohort: cohorts,
    release: releaseNames(releases),
    segment: [...segments, NO_SEGMENT],
  };
  const { label, of, kind, show, values: known = names[dimension] ?? [] } = DIMENSIONS[dimension];
  const toggle = (value: string): void =>
    setCondition({
      ...condition,
      values: values.includes(value) ? values.filter((other) => other !== value) : [...values, value],
    });
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        onApply(condition);
      }}
    >
      <div className="grid grid-cols-2 items-start gap-3">
        <SelectField
          name="dimension"
          label="Filter by"
          hint={MEANINGS[of]}
          value={dimension}
          options={DIMENSION_NAMES.map((name) => ({ value: name, label: DIMENSIONS[name].label }))}
          onChange={({ target }) => setCondition(inForce(target.value as DimensionName))}
        />
        <SelectField
          name="negated"
          label="Keep what"
          value={negated ? "not" : "is"}
          options={[
            { value: "is", label: "is any of" },
            { value: "not", label: "is not any of" },
          ]}
          onChange={({ target }) => setCondition({ ...condition, negated: target.value === "not" })}
        />
      </div>
      {(kind === "day" || kind === "week") && (
        <TextField
          type="date"
          name="day"
          label={kind === "day" ? "Add a day" : "Add a week, by any of its days"}
          min="1970-01-01"
          max="9998-12-31"
          onChange={({ target }) => {
            const value = readValue(DIMENSIONS[dimension], target.value);
            if (value && !values.includes(value)) toggle(value);
          }}
        />
      )}
      <fieldset
        aria-label={label}
        className="grid max-h-72 grid-cols-2 gap-x-3 gap-y-1.5 overflow-y-auto p-0.5 sm:grid-cols-3"
      >
        {[...new Set([...known, ...values])].map((value) => (
          <CheckboxField
            key={value}
            name="values"
            label={show(value)}
            checked={values.includes(value)}
            onChange={() => toggle(value)}
          />
        ))}
      </fieldset>
      <Button type="submit" variant="primary" className="self-start">
        Apply
      </Button>
    </form>
  );
}

/** Filters by any dimension. */
export function FilterDialog({ onApply, ...form }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title="Add a filter"
      description="Every figure on the page then covers only what passes all the filters."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <button type="button" className="control flex items-center gap-1.5">
          <ListFilter size={14} className="text-muted" />
          Add filter
        </button>
      }
    >
      <ConditionForm
        {...form}
        onApply={(condition) => {
          onApply(condition);
          setOpen(false);
        }}
      />
    </Dialog>
  );
}
