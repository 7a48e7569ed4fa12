import { randomUUID } from "node:crypto";
import type { Bench } from "@/bench/bench";
import { timeCommand } from "@/bench/commands";
import { seenGate } from "@/lib/decisions/signing";
import type { Actor } from "@/lib/roles";
import { dayOf } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import { signGate } from "@/server/decisions/sign";
import { gateReport } from "@/server/gates/report";
import { addNote } from "@/server/notes/write-notes";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";

const PM: Actor = { id: "bench", name: "pm@example.com", role: "editor" };

/** Stores what some pages need before they exist, and returns those pages by name. */
export async function addEvidence(bench: Bench): Promise<Record<string, string[]>> {
  await timeCommand(bench, "report", "health");
  const context = await openContext(readSettings(bench.environment), "silent");
  try {
    const seen = seenGate(await gateReport(context, 1, {}));
    const record = await signGate(context, PM, {
      gate: 1,
      filters: {},
      seen,
      decision: "wait",
      reason: "Benchmark",
      key: randomUUID(),
    });
    const at = `${dayOf(context.now() - 20 * DAY_MS, "UTC")}T12:00`;
    await addNote(context, PM, { text: "Benchmark", at, idempotencyKey: randomUUID() });
    return {
      "A decision record, a note and a review case": [`/gates/records/${record}`, "/notes/1", "/reviews/1"],
    };
  } finally {
    await context.close();
  }
}
