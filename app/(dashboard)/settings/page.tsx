import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import {
  addPerson,
  createToken,
  removePerson,
  resetPassword,
  revokeToken,
  setRole,
} from "@/app/(dashboard)/settings/access-actions";
import {
  reviseLimitsAction,
  setWebhookAction,
  setWeeklyPostAction,
  testWebhookAction,
} from "@/app/(dashboard)/settings/decision-actions";
import { PeoplePanel } from "@/components/access/people-panel";
import { TokensPanel } from "@/components/access/tokens-panel";
import { WebhookPanel } from "@/components/alerts/webhook-panel";
import { LimitsPanel } from "@/components/gates/limits-panel";
import { WeeklyPostPanel } from "@/components/status/weekly-post-panel";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { plural } from "@/lib/format";
import { POST_DAYS } from "@/lib/status/weekly-post";
import { listPeople } from "@/server/access/people";
import { listTokens } from "@/server/access/tokens";
import { webhookHost } from "@/server/alerts/webhook";
import { limitHistory } from "@/server/gates/revise-limits";
import { readWeeklyPost } from "@/server/status/weekly-post";

export const metadata = { title: "Settings" };

export default explainErrors(async (): Promise<ReactNode> => {
  const { context } = await guardPage("admin");
  const [people, tokens, history, host, post] = await Promise.all([
    listPeople(context),
    listTokens(context),
    limitHistory(context),
    webhookHost(context),
    readWeeklyPost(context),
  ]);
  const { needsSignIn } = context.settings;
  const holders = `${people.length} ${people.length === 1 ? "person" : "people"} and ${plural(tokens.length, "token")}`;
  return (
    <>
      <PageHeader
        title="Settings"
        answer={
          needsSignIn ? `${holders} have access.` : "Only this machine has access, so there is no sign-in."
        }
        detail={!needsSignIn && "People and tokens count once you serve this data to others with --host."}
      />
      <PeoplePanel
        people={people}
        domains={context.settings.singleSignOn?.domains}
        actions={{ addPerson, setRole, resetPassword, removePerson }}
      />
      <TokensPanel tokens={tokens} create={createToken} revoke={revokeToken} />
      <WebhookPanel host={host} save={setWebhookAction} test={testWebhookAction} />
      <WeeklyPostPanel post={post} days={POST_DAYS} save={setWeeklyPostAction} />
      <LimitsPanel history={history} revise={reviseLimitsAction} />
    </>
  );
});
