import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { insertScenario, listScenarios, markRemoved } from "@/db/tuning/saved-scenarios";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import { parseFilters, type RawFilters } from "@/lib/filters";
import type { Actor } from "@/lib/roles";
import type { Comparison } from "@/lib/tuning/comparison";
import type { ComparedScenario, SavedScenario, Saving, ScenarioFigures } from "@/lib/tuning/saved";
import { readScenario, type Scenario } from "@/lib/tuning/scenario";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { scenarioReport } from "@/server/tuning/report";

export function savedScenarios(context: Context): Promise<SavedScenario[]> {
  return context.db.read("saved scenarios", listScenarios);
}

const isNamed =
  (name: string) =>
  (saved: SavedScenario): boolean =>
    saved.name.toLowerCase() === name.toLowerCase();

/** What an address asks for: a `scenario` in JSON, a `saved` one by name, or else no change. */
export async function askedScenario(context: Context, { scenario, saved }: RawFilters): Promise<Scenario> {
  if (scenario && saved) throw new UserError("Give either a scenario or the name of a saved one, not both.");
  if (!saved) return scenario ? readScenario(String(scenario)) : {};
  const found = (await savedScenarios(context)).find(isNamed(String(saved)));
  if (!found) throw new UserError(`No saved scenario is named “${saved}”.`);
  return found.scenario;
}

const figuresOf = ({ estimates: _, ...figures }: Comparison["after"]): ScenarioFigures => figures;

export async function compareSaved(
  context: Context,
  filters: Filters,
  saved: SavedScenario[],
): Promise<ComparedScenario[]> {
  const compared = [];
  for (const { id, name, scenario } of saved)
    compared.push({ id, name, figures: figuresOf((await scenarioReport(context, filters, scenario)).after) });
  return compared;
}

export async function saveScenario(context: Context, actor: Actor, input: Saving): Promise<void> {
  const { name, scenario, idempotencyKey } = input;
  const { filters, period, status, pairs, before, after } = await scenarioReport(
    context,
    parseFilters(input.filters),
    scenario,
  );
  if (status.backfill)
    throw new UserError("The log is still being summarised, so there is no prediction to save yet.");
  if (pairs === 0) throw new UserError("This view has no message to make a prediction from.");
  const predicted = { filters, period, before: figuresOf(before), after: figuresOf(after) };
  await context.db.write("save scenario", async (tx) => {
    await lock(tx, "scenarios");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    const taken = (await listScenarios(tx)).find(isNamed(name));
    if (taken) throw new FieldError("name", `${taken.author} has already saved a scenario by this name`);
    const id = await insertScenario(tx, {
      name,
      scenario,
      predicted,
      author: actor.name,
      savedAt: new Date(context.now()),
    });
    await recordAudit(tx, {
      actor: actor.name,
      action: "scenario.save",
      subject: `scenario:${id}`,
      reason: "",
      after: { name, scenario },
      idempotencyKey,
    });
  });
}

export function removeScenario(context: Context, actor: Actor, id: number): Promise<void> {
  return context.db.write("remove scenario", async (tx) => {
    await lock(tx, "scenarios");
    const saved = (await listScenarios(tx)).find((each) => each.id === id);
    if (!saved) throw staleForm("This scenario has been removed meanwhile");
    await markRemoved(tx, id, new Date(context.now()));
    await recordAudit(tx, {
      actor: actor.name,
      action: "scenario.remove",
      subject: `scenario:${id}`,
      reason: "",
      before: { name: saved.name, scenario: saved.scenario },
    });
  });
}
