import type { ComponentProps, ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { SHORTEST_PASSWORD } from "@/lib/access/sign-in-rules";

/** Marked as the user name, under which a password manager files the password beside it. */
export function EmailField(props: ComponentProps<"input">): ReactNode {
  return <TextField type="email" autoComplete="username" {...props} name="email" label="Email" />;
}

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  const hint = `At least ${SHORTEST_PASSWORD} characters.`;
  return <TextField name={name} label={label} type="password" autoComplete="new-password" hint={hint} />;
}
