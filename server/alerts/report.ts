import { alertHistory, openAlerts } from "@/db/alerts/alerts";
import { latestCheck } from "@/db/alerts/check";
import { storedRules } from "@/db/alerts/rules";
import { silencesAt } from "@/db/alerts/silences";
import { webhookUrl } from "@/db/alerts/webhook";
import type { Alert, AlertsReport } from "@/lib/alerts/alert";
import { alertsAnswer } from "@/lib/alerts/answer";
import type { Context } from "@/server/context";

export const ALERTS_A_PAGE = 25;

export function firingAlerts(context: Context): Promise<Alert[]> {
  return context.db.read("firing alerts", openAlerts);
}

export function alertsReport(context: Context, page = 1): Promise<AlertsReport> {
  return context.db.read(
    "alerts",
    async (tx) => {
      const [check, firing] = [await latestCheck(tx), await openAlerts(tx)];
      return {
        answer: alertsAnswer(firing, check !== undefined),
        checkedAt: check?.at ?? null,
        readings: check?.readings ?? [],
        firing,
        rules: await storedRules(tx),
        silences: await silencesAt(tx, context.now()),
        ...(await alertHistory(tx, { limit: ALERTS_A_PAGE, offset: (page - 1) * ALERTS_A_PAGE })),
        hasWebhook: (await webhookUrl(tx)) !== null,
      };
    },
    { snapshot: true },
  );
}
