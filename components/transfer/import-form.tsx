"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ImportResult } from "@/components/transfer/import-result";
import { ReadingOptions } from "@/components/transfer/reading-options";
import { useUpload } from "@/components/transfer/use-upload";
import { Button } from "@/components/ui/button";
import { useDisplay } from "@/components/ui/display";
import { SelectField, TextField } from "@/components/ui/fields";
import { MAX_FILE_GIB } from "@/lib/transfer/limits";
import { outcomeCounts } from "@/lib/transfer/summary";
import { type Importable, TABLE_LABELS } from "@/lib/transfer/tables";
import { viewHref } from "@/lib/view";

/** `attached`: assignments go to the game's own database, so a preview comes first and a reason is asked for. */
export function ImportForm({ tables, attached }: { tables: Importable[]; attached: boolean }): ReactNode {
  const { event, send, clear } = useUpload(useRouter().refresh);
  const { timeZone } = useDisplay();
  const [file, setFile] = useState<File>();
  const [table, setTable] = useState<string | undefined>(tables[0]);
  const movesPlayers = attached && table !== "signals";
  const busy = event !== null && "task" in event;
  const summary = event && "summary" in event ? event.summary : undefined;

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    setTable(tables.find((name) => chosen?.name.toLowerCase().includes(name.replace(/s$/, ""))) ?? table);
  }

  function submit(data: FormData): void {
    const given = Object.fromEntries([...data].filter(([name, value]) => value && name !== "table"));
    if (summary?.status === "previewed") given.previewed = outcomeCounts(summary);
    if (file)
      send(viewHref(`/api/v1/imports/${table}`, given as Record<string, string>, { name: file.name }), file);
  }

  return (
    <form
      className="flex flex-col gap-4"
      onChange={clear}
      onSubmit={(submitted) => {
        submitted.preventDefault();
        submit(new FormData(submitted.currentTarget, submitted.nativeEvent.submitter));
      }}
    >
      <fieldset disabled={busy} className="flex min-w-0 flex-col gap-4">
        <label className="relative flex flex-col items-center gap-1 rounded-lg border border-line-strong border-dashed px-4 py-7 text-center focus-within:outline-2 focus-within:outline-accent hover:bg-subtle">
          <FileUp size={20} className="text-muted" />
          <span className="wrap-anywhere font-medium">{file?.name ?? "Choose a file, or drop it here"}</span>
          <span className="text-muted text-xs">
            CSV, TSV, JSON or JSON Lines, plain or gzipped, up to {MAX_FILE_GIB} GiB
          </span>
          <input
            type="file"
            className="absolute inset-0 cursor-pointer opacity-0"
            // So that a corrected file of the same name counts as a new choice.
            onClick={({ currentTarget }) => Object.assign(currentTarget, { value: "" })}
            onChange={({ target }) => choose(target.files?.[0])}
          />
        </label>
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 xl:grid-cols-4">
          <SelectField
            name="table"
            label="The file holds"
            value={table}
            onChange={({ target }) => setTable(target.value)}
            options={tables.map((value) => ({ value, label: TABLE_LABELS[value] }))}
          />
          {movesPlayers && <TextField name="reason" label="Reason" required className="xl:col-span-3" />}
        </div>
        <ReadingOptions timeZone={timeZone} open={summary?.digest === null} />
        <div className="flex gap-2">
          <Button type="submit" name="dryRun" value="true" disabled={!file}>
            Preview
          </Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!file || (movesPlayers && summary?.status !== "previewed")}
          >
            Import
          </Button>
        </div>
      </fieldset>
      {event && <ImportResult event={event} />}
    </form>
  );
}
