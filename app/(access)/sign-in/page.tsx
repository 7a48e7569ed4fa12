import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_guards/authorize";
import { signIn } from "@/app/(access)/actions";
import { SignInForm } from "@/components/access/sign-in-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { attempt, type PageInput } from "@/components/ui/explain-errors";
import { returnPath } from "@/lib/access/return-path";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageInput): Promise<ReactNode> {
  const next = returnPath(String((await searchParams).next ?? ""));
  if ((await attempt(currentActor())).value) redirect(next);
  return (
    <CenteredPage title="Sign in">
      <SignInForm signIn={signIn} next={next} />
      <p className="text-muted text-xs">
        No account, or forgot your password? Ask an admin for a link. For a new installation, the server’s
        output has the link that creates the first admin.
      </p>
    </CenteredPage>
  );
}
