import { UserError } from "@/lib/errors";
import { isJsonObject, type JsonObject, type StateDocument } from "@/lib/state/document";
import { migrateState, SCHEMA_VERSION } from "@/lib/state/migrate";
import { stateFromPriors } from "@/lib/state/priors";
import { readState, type StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

export function refuseNewerSchema({ newerSchema, schemaVersion }: StateReading): void {
  if (!newerSchema) return;
  throw new UserError(
    `This state has schema_version ${valueOrNull(schemaVersion)}, and this Shadowboard knows only ${SCHEMA_VERSION}. Upgrade Shadowboard to change it.`,
    409,
  );
}

/** Whether `completeState` accepts the document. */
export function isChangeable(json: unknown): boolean {
  const { damage, newerSchema } = readState(json);
  return damage.length === 0 && !newerSchema;
}

function withDefaults(json: unknown, defaults: unknown): unknown {
  if (json === undefined) return defaults;
  if (!isJsonObject(json) || !isJsonObject(defaults)) return json;
  const filled = Object.keys(defaults).map((key) => [key, withDefaults(json[key], defaults[key])]);
  return { ...json, ...Object.fromEntries(filled) };
}

/** A stored document, migrated, and the same with its chapter's priors for whatever is absent. */
export function completeState(json: unknown, now: number): { migrated: JsonObject; complete: StateDocument } {
  const reading = readState(json);
  refuseNewerSchema(reading);
  const [fault] = reading.damage;
  if (fault) throw new UserError(`This state is damaged: ${fault.path} ${fault.why}. Reset it first.`, 409);
  const migrated = migrateState(json as JsonObject, valueOrNull(reading.schemaVersion) ?? 1);
  const priors = stateFromPriors(valueOrNull(reading.chapter) ?? 1, now);
  // A mood that a stored belief leaves out has probability 0, not its prior.
  if (reading.moodBelief.status === "present") priors.emotional.state_probabilities.content = 0;
  return { migrated, complete: withDefaults(migrated, priors) as StateDocument };
}
