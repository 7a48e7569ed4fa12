import type { Status } from "@/lib/summaries/status";
import type { Period } from "@/lib/time/period";
import type { Filters } from "@/lib/view";

/** What every report says about the data it covers. */
export type ReportScope = { filters: Filters; period: Period; status: Status };
