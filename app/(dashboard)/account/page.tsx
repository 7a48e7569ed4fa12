import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { changePassword } from "@/app/(access)/actions";
import { ChangePasswordForm } from "@/components/access/change-password-form";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { isPerson } from "@/lib/access/actors";
import { ROLE_RIGHTS } from "@/lib/access/role-rights";

export const metadata = { title: "Account" };

export default explainErrors(async (): Promise<ReactNode> => {
  const { actor } = await guardPage("viewer");
  return (
    <>
      <PageHeader
        title="Account"
        answer={`You are ${actor.name}, with the ${actor.role} role.`}
        detail={ROLE_RIGHTS[actor.role]}
      />
      <PanelGrid>
        <Panel
          title="Change your password"
          summary="This signs you out everywhere else."
          empty={!isPerson(actor) && "You did not sign in with a password."}
        >
          <ChangePasswordForm change={changePassword} email={actor.name} />
        </Panel>
      </PanelGrid>
    </>
  );
});
