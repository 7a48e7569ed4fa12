"use client";

import { type ReactNode, useState } from "react";
import { EmailField, NewPasswordField } from "@/components/access/fields";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Input = { currentPassword: string; newPassword: string };
type Props = { change: Action<Input>; email: string };

export function ChangePasswordForm({ change, email }: Props): ReactNode {
  const [changed, setChanged] = useState(false);
  const form = useAction(change, { onDone: () => setChanged(true) });
  if (changed) return <Notice tone="good">Your password is changed.</Notice>;
  return (
    <Form
      form={form}
      input={({ currentPassword = "", newPassword = "" }): Input => ({ currentPassword, newPassword })}
    >
      <EmailField value={email} readOnly />
      <TextField
        name="currentPassword"
        label="Current password"
        type="password"
        autoComplete="current-password"
      />
      <NewPasswordField name="newPassword" label="New password" />
      <SubmitButton>Change password</SubmitButton>
    </Form>
  );
}
