"use client";

import { CalendarDays } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useDisplay } from "@/components/ui/display";
import { TextField } from "@/components/ui/fields";
import { useViewParams } from "@/components/ui/use-view-params";
import type { ReleaseMark } from "@/lib/releases/release";
import { type Days, formatPeriod } from "@/lib/time/format";
import { DAY_MS } from "@/lib/time/units";
import { DEFAULT_RANGE, MAX_RANGE_DAYS, RANGES } from "@/lib/view";

const DAYS = { min: "1970-01-01", max: "9998-12-31" };

function DaysForm({ period, onApply }: { period?: Days; onApply: (days: Days) => void }): ReactNode {
  const [from, setFrom] = useState(period?.from ?? "");
  const [to, setTo] = useState(period?.to ?? "");
  const isTooLong = Date.parse(to) - Date.parse(from) >= MAX_RANGE_DAYS * DAY_MS;
  return (
    <form
      className="grid grid-cols-2 gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isTooLong) onApply({ from, to });
      }}
    >
      <TextField
        type="date"
        name="from"
        label="From"
        required
        {...DAYS}
        value={from}
        onChange={({ target }) => setFrom(target.value)}
      />
      <TextField
        type="date"
        name="to"
        label="To"
        required
        min={from}
        max={DAYS.max}
        error={isTooLong ? `a range holds at most ${MAX_RANGE_DAYS} days` : undefined}
        value={to}
        onChange={({ target }) => setTo(target.value)}
      />
      <Button type="submit" variant="primary" className="justify-self-start">
        Apply
      </Button>
    </form>
  );
}

export function RangePicker({ period }: { period?: Days }): ReactNode {
  const { timeZone, releases = [] } = useDisplay();
  const [{ range, from, to }, setParams] = useViewParams(["range", "from", "to"]);
  const [open, setOpen] = useState(false);
  const current = from || to ? null : (range ?? DEFAULT_RANGE);
  const begun = releases.filter(({ at }) => at <= Date.now()).toReversed();
  const since = to ? undefined : begun.find(({ at }) => Date.parse(from ?? "") === at);
  const showSince = ({ at }: ReleaseMark): void => {
    setParams({ range: null, from: new Date(at).toISOString(), to: null });
    setOpen(false);
  };
  return (
    <>
      <fieldset aria-label="Range" className="segments">
        {RANGES.map((preset) => (
          <button
            key={preset}
            type="button"
            aria-pressed={preset === current}
            onClick={() => setParams({ range: preset, from: null, to: null })}
          >
            {preset}
          </button>
        ))}
      </fieldset>
      <Dialog
        title="Choose days"
        description={`Both days are included. Days are calendar days in ${timeZone}.`}
        open={open}
        onOpenChange={setOpen}
        trigger={
          <button
            type="button"
            className={`control flex items-center gap-1.5 normal-nums ${current ? "" : "border-accent/40 bg-accent-soft"}`}
          >
            <CalendarDays size={14} className="text-muted" />
            {since && `Since ${since.name}: `}
            {period ? formatPeriod(period) : "Choose days"}
            <span className="text-muted">{timeZone}</span>
          </button>
        }
      >
        <DaysForm
          period={period}
          onApply={(days) => {
            setParams({ ...days, range: null });
            setOpen(false);
          }}
        />
        {begun.length > 0 && (
          <fieldset
            aria-label="Since a release"
            className="mt-3 flex max-h-40 flex-wrap gap-2 overflow-y-auto border-t pt-3"
          >
            {begun.map((release) => (
              <Button key={release.name} onClick={() => showSince(release)}>
                Since {release.name}
              </Button>
            ))}
          </fieldset>
        )}
      </Dialog>
    </>
  );
}
