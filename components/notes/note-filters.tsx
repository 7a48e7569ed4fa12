"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FilterBar } from "@/components/ui/filter-bar";
import { ParamSelect } from "@/components/ui/param-select";
import { PlayerParam } from "@/components/ui/player-param";
import { useViewParams } from "@/components/ui/use-view-params";

const KINDS = [
  { value: "global", label: "On the whole game" },
  { value: "player", label: "Notes on players" },
  { value: "withdrawn", label: "Withdrawn notes" },
];

export function NoteFilters(): ReactNode {
  const [{ q, player }, setParams] = useViewParams(["q", "player"]);
  return (
    <FilterBar show={[]}>
      <form
        className="flex max-w-md grow gap-2"
        onSubmit={(event): void => {
          event.preventDefault();
          setParams({ q: String(new FormData(event.currentTarget).get("q")).trim() || null });
        }}
      >
        <input
          key={q}
          type="search"
          name="q"
          defaultValue={q ?? ""}
          aria-label="Search notes"
          placeholder="Words, an author or a player id"
          className="control min-w-0 grow"
        />
        <Button type="submit">Search</Button>
      </form>
      <ParamSelect name="kind" label="Kind" unset="All notes" options={KINDS} />
      <PlayerParam id={player} />
    </FilterBar>
  );
}
