"use client";

import { groups } from "d3-array";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Options } from "@/components/ui/fields";
import { useViewParams } from "@/components/ui/use-view-params";
import type { MeasureBrief } from "@/lib/explore/report";
import { DIMENSIONS, type DimensionName, dimensionsOf } from "@/lib/query/dimensions";

const KINDS = { message: "Of the message", player: "Of the player, at present" };

type SplitProps = { label: string; value?: string; taken?: string; onChange: (name: string) => void };

function SplitSelect({ label, value = "", taken, onChange }: SplitProps): ReactNode {
  return (
    <label className="flex items-center gap-2 text-muted">
      {label}
      <select
        aria-label={label}
        className="control text-ink"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">Nothing</option>
        {(["message", "player"] as const).map((of) => (
          <optgroup key={of} label={KINDS[of]}>
            <Options
              options={dimensionsOf(of)
                .filter((name) => name !== taken)
                .map((name) => ({ value: name, label: DIMENSIONS[name].label }))}
            />
          </optgroup>
        ))}
      </select>
    </label>
  );
}

type Props = { measures: MeasureBrief[]; measure?: string; by?: DimensionName[] };

export function QuestionBar({ measures, measure = "", by = [] }: Props): ReactNode {
  const [params, setParams] = useViewParams(["measure", "by", "explain"]);
  // The address is ahead of the page while an answer loads. Where it spells things otherwise, the page knows better.
  const chosen = measures.some(({ name }) => name === params.measure) ? (params.measure as string) : measure;
  const listed = params.by?.split(",") ?? [];
  const isPlain = useSearchParams().getAll("by").length < 2 && listed.every((name) => name in DIMENSIONS);
  const [first, second] = isPlain ? listed : by;
  const split = (...names: (string | undefined)[]): void =>
    setParams({ by: names.filter(Boolean).join() || null, explain: null });
  return (
    <fieldset
      aria-label="Question"
      className="card flex min-w-0 flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3"
    >
      <label className="flex min-w-0 items-center gap-2 text-muted">
        Measure
        <select
          aria-label="Measure"
          className="control min-w-0 font-medium text-ink"
          value={chosen}
          onChange={({ target }) => setParams({ measure: target.value, explain: null })}
        >
          {!chosen && <option value="">Choose one</option>}
          {groups(measures, ({ family }) => family).map(([family, members]) => (
            <optgroup key={family} label={family}>
              <Options options={members.map(({ name, label }) => ({ value: name, label }))} />
            </optgroup>
          ))}
        </select>
      </label>
      <SplitSelect label="Split by" value={first} taken={second} onChange={(name) => split(name, second)} />
      {first && (
        <SplitSelect label="Then by" value={second} taken={first} onChange={(name) => split(first, name)} />
      )}
    </fieldset>
  );
}
