import { isJsonObject, type JsonObject } from "@/lib/state/document";

type Upgrade = (document: JsonObject) => JsonObject;

/** The first entry takes a document from version 1 to 2, and so on. The game is still at version 1. */
const UPGRADES: readonly Upgrade[] = [];

export const SCHEMA_VERSION: number = UPGRADES.length + 1;

/** Brings a document of version `from` to the latest, and stamps it. Unknown keys stay. */
export function migrateState(
  document: JsonObject,
  from: number,
  upgrades: readonly Upgrade[] = UPGRADES,
): JsonObject {
  const upgraded = upgrades.slice(from - 1).reduce((current, upgrade) => upgrade(current), document);
  const meta = isJsonObject(upgraded.meta) ? upgraded.meta : {};
  return { ...upgraded, meta: { ...meta, schema_version: Math.max(from, upgrades.length + 1) } };
}
