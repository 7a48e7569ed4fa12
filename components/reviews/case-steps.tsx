"use client";

import type { ReactNode } from "react";
import { KeyHint } from "@/components/reviews/key-hint";
import { useShortcuts } from "@/components/reviews/use-shortcuts";
import { ButtonLink } from "@/components/ui/button";
import { useNavigate } from "@/components/ui/use-navigate";

export type Step = { key: string; label: string; href: string };

export function CaseSteps({ steps }: { steps: Step[] }): ReactNode {
  const navigate = useNavigate();
  useShortcuts(
    Object.fromEntries(steps.map(({ key, href }) => [key.toLowerCase(), (): void => navigate(href)])),
  );
  return steps.map(({ key, label, href }) => (
    <ButtonLink key={key} href={href} aria-keyshortcuts={key}>
      <KeyHint>{key}</KeyHint>
      {label}
    </ButtonLink>
  ));
}
