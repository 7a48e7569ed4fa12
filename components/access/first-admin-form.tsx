"use client";

import type { ReactNode } from "react";
import { EmailField, NewPasswordField } from "@/components/access/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Input = { token: string; email: string; password: string };
type Props = { create: Action<Input>; token: string };

export function FirstAdminForm({ create, token }: Props): ReactNode {
  const form = useAction(create);
  return (
    <Form form={form} input={({ email = "", password = "" }): Input => ({ token, email, password })}>
      <EmailField autoFocus />
      <NewPasswordField name="password" label="Password" />
      <SubmitButton className="w-full">Create admin</SubmitButton>
    </Form>
  );
}
