"use client";

import type { ReactNode } from "react";
import { EmailField } from "@/components/access/fields";
import { passwordLink } from "@/components/access/password-link";
import { type PersonActions, PersonControls } from "@/components/access/person-controls";
import { RoleField } from "@/components/access/role-field";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import type { Person, PersonInput } from "@/lib/access/people";
import type { Action } from "@/lib/action-result";
import { humanize } from "@/lib/labels";
import type { Role } from "@/lib/roles";

type Props = {
  people: Person[];
  /** Set with single sign-on. */
  domains?: string[];
  actions: PersonActions & { addPerson: Action<PersonInput, string> };
};

function summaryOf(domains: Props["domains"]): string {
  if (!domains) return "There is no open sign-up.";
  const others =
    domains.length > 0 ? `Anyone else at ${domains.join(" or ")} joins as a viewer.` : "Nobody else can.";
  return `These people can use single sign-on, and need no link for it. ${others}`;
}

export function PeoplePanel({ people, actions, domains }: Props): ReactNode {
  const columns: Column<Person>[] = [
    { header: "Email", value: (person) => person.email },
    { header: "Role", value: (person) => humanize(person.role) },
    {
      header: "Status",
      value: (person) => (person.hasPassword ? "Active" : domains ? "Single sign-on only" : "No password"),
    },
    { header: "Manage", align: "right", cell: (person) => <PersonControls {...{ person, actions }} /> },
  ];
  const add = (
    <ActionDialog
      trigger={<Button size="sm">Add a person</Button>}
      title="Add a person"
      description="You get a link to send them, at which they choose their password."
      action={actions.addPerson}
      input={({ email = "", role }): PersonInput => ({ email, role: role as Role })}
      submit="Add"
      result={passwordLink}
    >
      <EmailField autoComplete="off" />
      <RoleField />
    </ActionDialog>
  );
  return (
    <Panel
      title="People"
      summary={summaryOf(domains)}
      actions={add}
      empty={people.length === 0 && "Nobody has been added."}
      flush
    >
      <Table label="People" columns={columns} rows={people} rowKey={(person): string => person.id} />
    </Panel>
  );
}
