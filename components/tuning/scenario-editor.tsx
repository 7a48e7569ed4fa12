"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { useNavigate } from "@/components/ui/use-navigate";
import { CHAPTERS, COMPOSITE_WEIGHTS, EXPERIENCE_BANDS, STATE_METRICS } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { recordOf } from "@/lib/records";
import type { Adjustment, Scenario } from "@/lib/tuning/scenario";
import { type Filters, viewHref } from "@/lib/view";

const ALL = { value: "", label: "All" };
const CHOICES = {
  metric: {
    label: "Metric",
    options: STATE_METRICS.map((value) => ({ value, label: METRIC_LABELS[value] })),
  },
  chapter: {
    label: "Chapter",
    options: CHAPTERS.map((each) => ({ value: String(each), label: String(each) })),
  },
  experience: {
    label: "Experience",
    options: EXPERIENCE_BANDS.map(({ id, label }) => ({ value: id, label })),
  },
};

/** What the fields hold, in a scenario's shape. An empty field is an absent key. */
function typedScenario(data: FormData, rows: number): unknown {
  const text = (name: string): string | undefined => String(data.get(name)).trim() || undefined;
  const number = (name: string): number | undefined =>
    text(name) ? Number(text(name)?.replace("−", "-")) : undefined;
  const numbers = (group: string, keys: readonly (string | number)[]): object | undefined => {
    const given = keys.filter((key) => text(`${group}.${key}`));
    return given.length > 0 ? recordOf(given, (key) => number(`${group}.${key}`)) : undefined;
  };
  const adjustments = Array.from({ length: rows }, (_, row) => ({
    metric: text(`adjustments.${row}.metric`),
    chapter: number(`adjustments.${row}.chapter`),
    experience: text(`adjustments.${row}.experience`),
    ...numbers(`adjustments.${row}`, ["scale", "offset"]),
  }));
  return {
    adjustments: rows > 0 ? adjustments : undefined,
    weights: numbers("weights", STATE_METRICS),
    margins: numbers("margins", CHAPTERS),
    confirmMessages: number("confirmMessages"),
  };
}

function Group({ title, hint, children }: { title: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1">
        <span className="font-semibold">{title}</span> <span className="text-muted">{hint}</span>
      </legend>
      {children}
    </fieldset>
  );
}

type Row = { key: number; adjustment: Adjustment };

/** The scenario lives in the address, so rescoring is a navigation and the old figures stay until it ends. */
export function ScenarioEditor({ scenario, filters }: { scenario: Scenario; filters: Filters }): ReactNode {
  const navigate = useNavigate();
  const [rows, setRows] = useState<Row[]>(() =>
    (scenario.adjustments ?? []).map((adjustment, key) => ({ key, adjustment })),
  );
  const [errors, setErrors] = useState<Record<string, string>>({});
  const picker = useRef<HTMLInputElement>(null);

  // The schema is loaded on first use, to keep the page light.
  async function rescore(form: HTMLFormElement): Promise<void> {
    const { scenarioHref, scenarioSchema } = await import("@/lib/tuning/scenario");
    const { data, error } = scenarioSchema.safeParse(typedScenario(new FormData(form), rows.length));
    setErrors(Object.fromEntries(error?.issues.map(({ path, message }) => [path.join("."), message]) ?? []));
    if (data) navigate(scenarioHref(filters, data), { scroll: false });
  }

  async function open(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    const { readScenario, scenarioHref } = await import("@/lib/tuning/scenario");
    try {
      if (file) navigate(scenarioHref(filters, readScenario(await file.text())), { scroll: false });
      setErrors({});
    } catch (error) {
      setErrors({ file: `${file?.name}: ${(error as Error).message}` });
    }
    input.value = "";
  }

  const field = (name: string, label: string, value: number | undefined, usual: number): ReactNode => (
    <TextField
      key={name}
      {...{ name, label }}
      defaultValue={value}
      placeholder={String(usual)}
      error={errors[name]}
      autoComplete="off"
    />
  );
  const change = (next: Row[]): void => {
    setRows(next);
    setErrors({});
  };
  const problem =
    errors.file ??
    (errors.weights
      ? `The weights ${errors.weights}.`
      : errors.adjustments && `The list ${errors.adjustments}.`);

  return (
    <Panel
      title="Scenario"
      summary="Priors cannot be replayed, as the log holds no observations. Offsets by experience stand in for them."
    >
      <form
        noValidate
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          rescore(event.currentTarget);
        }}
      >
        <Group title="Adjustments" hint="Score × scale + offset, in this order.">
          {rows.map(({ key, adjustment }, row) => (
            // biome-ignore lint/a11y/useSemanticElements: a nested fieldset would need a legend on every row
            <div
              key={key}
              role="group"
              aria-label={`Adjustment ${row + 1}`}
              className="grid grid-cols-3 items-start gap-2 xl:grid-cols-[6fr_4fr_6fr_3fr_3fr_auto]"
            >
              {(["metric", "chapter", "experience"] as const).map((name) => (
                <SelectField
                  key={name}
                  name={`adjustments.${row}.${name}`}
                  label={CHOICES[name].label}
                  options={[ALL, ...CHOICES[name].options]}
                  defaultValue={adjustment[name]}
                />
              ))}
              {field(`adjustments.${row}.scale`, "Scale", adjustment.scale, 1)}
              {field(`adjustments.${row}.offset`, "Offset", adjustment.offset, 0)}
              <Button
                variant="ghost"
                size="icon"
                className="mt-6.5"
                aria-label={`Remove adjustment ${row + 1}`}
                onClick={() => change(rows.toSpliced(row, 1))}
              >
                <X size={14} />
              </Button>
            </div>
          ))}
          <Button
            size="sm"
            className="self-start"
            onClick={() => change([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, adjustment: {} }])}
          >
            <Plus size={14} /> Add an adjustment
          </Button>
        </Group>
        <Group title="Composite weights" hint="They add up to 1.">
          <div className="grid grid-cols-4 gap-2">
            {STATE_METRICS.map((metric) =>
              field(
                `weights.${metric}`,
                METRIC_LABELS[metric],
                scenario.weights?.[metric],
                COMPOSITE_WEIGHTS[metric],
              ),
            )}
          </div>
        </Group>
        <Group title="Margins" hint="Points above each boss threshold, held for so many messages in a row.">
          <div className="grid grid-cols-3 gap-2 xl:grid-cols-6">
            {CHAPTERS.map((chapter) =>
              field(`margins.${chapter}`, `Chapter ${chapter}`, scenario.margins?.[chapter], 0),
            )}
            {field("confirmMessages", "Messages", scenario.confirmMessages, 1)}
          </div>
        </Group>
        {problem && <Notice tone="bad">{problem}</Notice>}
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary">
            Rescore
          </Button>
          <Button onClick={() => picker.current?.click()}>Open a file</Button>
          <input
            ref={picker}
            type="file"
            accept=".json"
            aria-label="Scenario file"
            hidden
            onChange={({ target }) => open(target)}
          />
          {Object.keys(scenario).length > 0 && (
            <ButtonLink variant="ghost" href={viewHref("/tuning", filters)} scroll={false}>
              Start again
            </ButtonLink>
          )}
        </div>
      </form>
    </Panel>
  );
}
