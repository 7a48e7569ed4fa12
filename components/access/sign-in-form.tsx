"use client";

import type { ReactNode } from "react";
import { EmailField } from "@/components/access/fields";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Input = { email: string; password: string; next: string };
type Props = { signIn: Action<Input>; next: string };

export function SignInForm({ signIn, next }: Props): ReactNode {
  const form = useAction(signIn);
  return (
    <Form form={form} input={({ email = "", password = "" }): Input => ({ email, password, next })}>
      <EmailField autoFocus />
      <TextField name="password" label="Password" type="password" autoComplete="current-password" />
      <SubmitButton className="w-full">Sign in</SubmitButton>
    </Form>
  );
}
