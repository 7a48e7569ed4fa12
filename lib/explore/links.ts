import type { KeyValue } from "@/lib/explore/cells";
import { MEASURES, type Measure, type MeasureName } from "@/lib/explore/measures";
import type { RowLinks } from "@/lib/explore/report";
import { messagesHref } from "@/lib/messages/selection";
import { playersHref } from "@/lib/players/href";
import { conditionsOf, only, writeCondition } from "@/lib/query/conditions";
import type { DimensionName } from "@/lib/query/dimensions";
import type { Filters } from "@/lib/view";

/** A dimension to split by. With `kept`, all its other values are taken as one. */
export type Split = { dimension: DimensionName; kept?: string[] };

function others(filters: Filters, { dimension, kept = [] }: Split): string {
  const { values = [], negated = true } =
    conditionsOf(filters).find((each) => each.dimension === dimension) ?? {};
  return writeCondition({
    negated,
    values: negated ? [...values, ...kept] : values.filter((value) => !kept.includes(value)),
  });
}

/** The filters that leave just one row's messages. */
export function rowFilters(filters: Filters, splits: Split[], key: KeyValue[]): Filters {
  const own = splits.map((split, index) => {
    const value = key[index] ?? null;
    return [split.dimension, value === null ? others(filters, split) : only(String(value))];
  });
  return { ...filters, compare: undefined, ...Object.fromEntries(own) };
}

export function rowLinks(name: string, { opens, cases }: Measure, filters: Filters): RowLinks {
  const listed = Object.hasOwn(MEASURES, name) ? (name as MeasureName) : undefined;
  return {
    players: listed && playersHref(filters, { countedIn: listed }),
    messages: opens && messagesHref(filters, opens),
    cases: listed && cases && playersHref(filters, { caseOf: listed }),
  };
}
