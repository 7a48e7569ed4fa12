import type { ReactNode } from "react";
import { passwordLink } from "@/components/access/password-link";
import { RoleField } from "@/components/access/role-field";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import type { Person, PersonChoice, RoleChange } from "@/lib/access/people";
import type { Action } from "@/lib/action-result";
import type { Role } from "@/lib/roles";

export type PersonActions = {
  setRole: Action<RoleChange, void>;
  resetPassword: Action<PersonChoice, string>;
  removePerson: Action<PersonChoice, void>;
};

export function PersonControls({ person, actions }: { person: Person; actions: PersonActions }): ReactNode {
  const { email } = person;
  return (
    <div className="flex justify-end gap-1">
      <ActionDialog
        trigger={
          <Button variant="ghost" size="sm">
            Change role
          </Button>
        }
        title={`Change the role of ${email}`}
        description="It holds from their next click."
        action={actions.setRole}
        input={({ role }): RoleChange => ({ email, role: role as Role, basedOn: person.role })}
        submit="Save"
      >
        <RoleField initial={person.role} />
      </ActionDialog>
      <ActionDialog
        trigger={
          <Button variant="ghost" size="sm">
            Reset password
          </Button>
        }
        title={`Reset the password of ${email}`}
        description="Their password stops working and they are signed out at once. You get a link to send them, at which they choose a new one."
        action={actions.resetPassword}
        input={(): PersonChoice => ({ email })}
        submit="Reset"
        danger
        result={passwordLink}
      />
      <ActionDialog
        trigger={
          <Button variant="ghost" size="sm">
            Remove
          </Button>
        }
        title={`Remove ${email}?`}
        description="They are signed out at once. Their notes, ratings and decisions stay, and so do tokens that they made."
        action={actions.removePerson}
        input={(): PersonChoice => ({ email })}
        submit="Remove"
        danger
      />
    </div>
  );
}
