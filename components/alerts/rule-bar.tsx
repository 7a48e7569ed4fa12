"use client";

import { groups } from "d3-array";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { type Option, Options } from "@/components/ui/fields";
import { useViewParams } from "@/components/ui/use-view-params";
import { type RuleQuery, WINDOWS, windowsFor } from "@/lib/alerts/rule";
import type { MeasureBrief } from "@/lib/explore/report";
import type { FormatName } from "@/lib/format";
import { humanize } from "@/lib/labels";

const UNITS: Partial<Record<FormatName, string>> = { share: "%", ms: "ms" };

const rounded = (value: number): string => String(Number(value.toPrecision(12)));

type LimitProps = { limit?: number; format: FormatName; onChange: (limit: string | null) => void };

function LimitForm({ limit, format, onChange }: LimitProps): ReactNode {
  const scale = format === "share" ? 100 : 1;
  const shown = limit === undefined ? "" : rounded(limit * scale);
  const [typed, setTyped] = useState(shown);
  const apply = (): void => {
    if (typed !== shown) onChange(typed ? rounded(Number(typed) / scale) : null);
  };
  return (
    <form
      className="flex items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        apply();
      }}
    >
      <input
        aria-label="Limit"
        placeholder="Limit"
        type="number"
        step="any"
        className="control w-24 text-ink"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={apply}
      />
      {UNITS[format]}
      {typed !== shown && (
        <Button type="submit" size="sm">
          Try it
        </Button>
      )}
    </form>
  );
}

type Props = { query: RuleQuery; format: FormatName; measures: MeasureBrief[] };

/** The rule as a sentence, each part of which lives in the address. */
export function RuleBar({ query, format, measures }: Props): ReactNode {
  const [, setParams] = useViewParams(["measure", "side", "limit", "window", "level"]);
  const select = (name: "side" | "window" | "level", options: Option[]): ReactNode => (
    <select
      aria-label={humanize(name)}
      className="control text-ink"
      value={query[name]}
      onChange={({ target }) => setParams({ [name]: target.value })}
    >
      <Options options={options} />
    </select>
  );
  const plain = (...values: string[]): Option[] => values.map((value) => ({ value, label: value }));
  return (
    <fieldset
      aria-label="Rule"
      className="card flex min-w-0 flex-wrap items-center gap-2 px-4 py-3 text-muted"
    >
      When
      <select
        aria-label="Measure"
        className="control min-w-0 font-medium text-ink"
        value={query.measure}
        onChange={({ target }) => setParams({ measure: target.value, limit: null, window: null })}
      >
        {groups(measures, ({ family }) => family).map(([family, members]) => (
          <optgroup key={family} label={family}>
            <Options options={members.map(({ name, label }) => ({ value: name, label }))} />
          </optgroup>
        ))}
      </select>
      is {select("side", plain("above", "below"))}
      <LimitForm
        key={`${query.measure} ${query.limit}`}
        limit={query.limit}
        format={format}
        onChange={(limit) => setParams({ limit })}
      />
      in{" "}
      {select(
        "window",
        windowsFor(query.measure).map((value) => ({ value, label: WINDOWS[value] })),
      )}
      at the level {select("level", plain("warning", "critical"))}
    </fieldset>
  );
}
