import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { setWebhookAction, testWebhookAction } from "@/app/(dashboard)/settings/_decisions/actions";
import { WebhookForm } from "@/components/alerts/webhook-form";
import { Panel } from "@/components/ui/panel";
import { hasRole } from "@/lib/roles";
import { webhookHost } from "@/server/alerts/webhook";

export async function WebhookSection(): Promise<ReactNode> {
  const { context, actor } = await guardPage("viewer");
  if (!hasRole(actor, "admin")) return null;
  const host = await webhookHost(context);
  return (
    <Panel
      id="webhook"
      title="Alert webhook"
      summary={
        host
          ? `Alerts go to ${host}, once on firing and once on recovery.`
          : "None is set, so alerts show only in the app."
      }
      wide
    >
      <WebhookForm isSet={host !== null} save={setWebhookAction} test={testWebhookAction} />
    </Panel>
  );
}
