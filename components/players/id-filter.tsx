"use client";

import type { ReactNode } from "react";
import { useViewParams } from "@/components/ui/use-view-params";

export function IdFilter(): ReactNode {
  const [{ q }, setParams] = useViewParams(["q"]);
  return (
    <form
      key={q}
      className="w-80 max-w-full"
      action={(form): void => setParams({ q: String(form.get("q")).trim() || null })}
    >
      <input
        type="search"
        name="q"
        defaultValue={q ?? ""}
        aria-label="Whole or partial player id"
        placeholder="Filter by player id"
        pattern="\s*[0-9a-fA-F\-]{0,36}\s*"
        title="An id has only 0–9, a–f and hyphens"
        autoComplete="off"
        spellCheck={false}
        className="control w-full"
      />
    </form>
  );
}
