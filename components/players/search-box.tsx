"use client";

import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { fetchJson } from "@/components/players/fetch-json";
import { Link } from "@/components/ui/link";
import { useNavigate } from "@/components/ui/use-navigate";
import { plural } from "@/lib/format";
import { playerHref, playersHref } from "@/lib/players/href";
import type { PlayerSearch } from "@/lib/players/list";
import { viewHref } from "@/lib/view";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function SearchBox({ onLeave }: { onLeave: () => void }): ReactNode {
  const [q, setQ] = useState("");
  const [current, setCurrent] = useState(0);
  const [listId, navigate, client] = [useId(), useNavigate(), useQueryClient()];
  const search = {
    queryKey: ["player search", q],
    queryFn: ({ signal }: { signal: AbortSignal }): Promise<PlayerSearch> =>
      fetchJson(viewHref("/api/v1/players/search", { q }), signal),
    staleTime: 5_000,
    retry: false,
  };
  const { data, error } = useQuery({ ...search, enabled: q !== "", placeholderData: keepPreviousData });
  const matches = q && data ? data.players : [];

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    const step = STEPS[event.key];
    if (step && matches.length > 0) {
      event.preventDefault();
      setCurrent((current + step + matches.length) % matches.length);
    }
    if (event.key !== "Enter" || !q) return;
    // Someone who pastes an id and presses Enter is ahead of the list.
    const found = await client.fetchQuery(search).catch(() => null);
    const player = found?.players[current];
    if (!player) return;
    navigate(playerHref(player.id));
    onLeave();
  }

  return (
    <div className="flex flex-col gap-2">
      <input
        role="combobox"
        aria-label="Player id"
        aria-expanded={matches.length > 0}
        aria-controls={listId}
        aria-activedescendant={matches[current] && `${listId}${current}`}
        autoComplete="off"
        spellCheck={false}
        className="control w-full font-mono"
        onKeyDown={onKeyDown}
        onChange={({ target }): void => {
          setQ(target.value.trim());
          setCurrent(0);
        }}
      />
      <div id={listId} role="listbox" aria-label="Matching players" hidden={matches.length === 0}>
        {matches.map(({ id, chapter }, index) => (
          <Link
            key={id}
            id={`${listId}${index}`}
            href={playerHref(id)}
            role="option"
            aria-selected={index === current}
            tabIndex={-1}
            onClick={onLeave}
            className="flex flex-wrap items-baseline justify-between gap-x-3 rounded-md px-2 py-1.5 text-xs hover:bg-subtle aria-selected:bg-accent-soft"
          >
            <span className="font-mono">{id}</span>
            <span className="text-muted">{chapter && `Chapter ${chapter}`}</span>
          </Link>
        ))}
      </div>
      <p role="status" className="min-h-5 text-muted">
        {error?.message.replace(/^q /, "That ")}
        {q && data?.players.length === 0 && "No player's id contains that."}
        {q && data && data.listed > matches.length && (
          <Link href={playersHref({ q })} onClick={onLeave} className="link">
            See all {plural(data.listed, "player")}
          </Link>
        )}
      </p>
    </div>
  );
}
