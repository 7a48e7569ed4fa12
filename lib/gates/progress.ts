import type { GateReport } from "@/lib/gates/report";

/** Where the four gates stand: the first that has not passed, and any later one that fails. */
export function progressAnswer(reports: GateReport[]): string {
  const [next, ...later] = reports.filter(({ verdict }) => verdict !== "pass");
  if (!next) return "All four gates pass.";
  const passed = next.gate === 1 ? "" : `Every gate before gate ${next.gate} passes. `;
  const failing = later.filter(({ verdict }) => verdict === "fail").map(({ gate }) => ` Gate ${gate} fails.`);
  return passed + next.answer + failing.join("");
}
