"use client";

import { Contrast } from "lucide-react";
import type { ReactNode } from "react";
import { THEME_COOKIE } from "@/components/shell/theme";
import { Button } from "@/components/ui/button";

const YEAR_SECONDS = 365 * 86_400;

/** Toggling back forgets the choice, and the page follows the system again. */
function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  dataset.theme = dataset.theme === opposite ? "system" : opposite;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${THEME_COOKIE}=${dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function ThemeToggle(): ReactNode {
  return (
    <Button variant="ghost" size="icon" aria-label="Switch between light and dark" onClick={toggleTheme}>
      <Contrast size={16} />
    </Button>
  );
}
