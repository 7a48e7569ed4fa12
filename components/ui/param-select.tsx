"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { type Option, Options } from "@/components/ui/fields";
import { useViewParams } from "@/components/ui/use-view-params";

type Props = {
  name: string;
  label: string;
  options: readonly Option[];
  /** What no choice means. */
  unset?: string;
  /** What to call a value that is none of the options. By default, itself. */
  other?: string;
};

/** A filter that lives in one parameter of the URL. */
export function ParamSelect({
  name,
  label,
  options,
  other,
  unset = `Any ${label.toLowerCase()}`,
}: Props): ReactNode {
  const [params, setParams] = useViewParams([name]);
  const value = params[name] ?? "";
  const known = [{ value: "", label: unset }, ...options];
  const all = known.some((option) => option.value === value)
    ? known
    : [...known, { value, label: other ?? value }];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => setParams({ [name]: event.target.value || null })}
      className={clsx("control field-sizing-content", value && "border-accent/40 bg-accent-soft")}
    >
      <Options options={all} />
    </select>
  );
}
