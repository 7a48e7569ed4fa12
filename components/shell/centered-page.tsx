import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

/** A page outside the dashboard, such as the sign-in. */
export function CenteredPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-sm flex-col justify-center gap-6 p-4 pb-24">
      <Logo />
      <div className="card flex flex-col gap-4 p-6">
        <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
