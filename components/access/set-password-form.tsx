"use client";

import type { ReactNode } from "react";
import { EmailField, NewPasswordField } from "@/components/access/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Input = { token: string; password: string };
type Props = { setPassword: Action<Input>; token: string; email: string };

export function SetPasswordForm({ setPassword, token, email }: Props): ReactNode {
  const form = useAction(setPassword);
  return (
    <Form form={form} input={({ password = "" }): Input => ({ token, password })}>
      <EmailField value={email} readOnly />
      <NewPasswordField name="password" label="Password" />
      <SubmitButton className="w-full">Save and sign in</SubmitButton>
    </Form>
  );
}
