"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Token, TokenInput } from "@/lib/access/tokens";
import type { Action } from "@/lib/action-result";
import { humanize } from "@/lib/labels";
import { TOKEN_ROLES, type TokenRole } from "@/lib/roles";

type Props = { tokens: Token[]; create: Action<TokenInput, string>; revoke: Action<{ id: number }, void> };

function newToken(secret: string): ReactNode {
  return (
    <>
      <Notice tone="good">Copy the token now. It cannot be shown again.</Notice>
      <CodeBlock label="New token" code={secret} />
    </>
  );
}

function RevokeDialog({ token, revoke }: { token: Token; revoke: Props["revoke"] }): ReactNode {
  return (
    <ActionDialog
      trigger={
        <Button variant="ghost" size="sm">
          Revoke
        </Button>
      }
      title={`Revoke “${token.name}”?`}
      description="Whatever uses it loses access at once."
      action={revoke}
      input={(): { id: number } => ({ id: token.id })}
      submit="Revoke"
      danger
    />
  );
}

export function TokensPanel({ tokens, create, revoke }: Props): ReactNode {
  const columns: Column<Token>[] = [
    { header: "Name", value: (token) => token.name },
    { header: "Role", value: (token) => humanize(token.role) },
    { header: "Made by", value: (token) => token.createdBy },
    {
      header: "Made",
      value: (token) => token.createdAt.toISOString(),
      cell: (token) => <Time at={token.createdAt} />,
    },
    { header: "Manage", align: "right", cell: (token) => <RevokeDialog {...{ token, revoke }} /> },
  ];
  const add = (
    <ActionDialog
      trigger={<Button size="sm">Create a token</Button>}
      title="Create a token"
      description="Send it as Authorization: Bearer."
      action={create}
      input={({ name = "", role }): TokenInput => ({ name, role: role as TokenRole })}
      submit="Create"
      result={newToken}
    >
      <TextField name="name" label="Name" placeholder="Prometheus" autoComplete="off" />
      <SelectField
        name="role"
        label="Role"
        options={TOKEN_ROLES.map((role) => ({ value: role, label: humanize(role) }))}
        hint="A Signals token only sends signals. Any other reads what its role can read, and changes nothing."
      />
    </ActionDialog>
  );
  return (
    <Panel
      title="Tokens"
      summary="For scripts and monitors that read, and for the game to send signals."
      actions={add}
      empty={tokens.length === 0 && "There are no tokens."}
      flush
    >
      <Table label="Tokens" columns={columns} rows={tokens} rowKey={(token): number => token.id} />
    </Panel>
  );
}
