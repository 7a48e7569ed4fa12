import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentActor, strangersContext } from "@/app/_guards/authorize";
import { signIn } from "@/app/(access)/actions";
import { SignInForm } from "@/components/access/sign-in-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { buttonClass } from "@/components/ui/button";
import { attempt, type PageInput } from "@/components/ui/explain-errors";
import { Notice } from "@/components/ui/notice";
import { returnPath } from "@/lib/access/return-path";
import { refusalText, SSO_PATH } from "@/lib/access/single-sign-on";
import { viewHref } from "@/lib/view";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageInput): Promise<ReactNode> {
  const next = returnPath(String((await searchParams).next ?? ""));
  if ((await attempt(currentActor())).value) redirect(next);
  const refusal = refusalText((await searchParams).refused);
  const { singleSignOn } = (await strangersContext()).settings;
  return (
    <CenteredPage title="Sign in">
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      {singleSignOn && (
        <>
          <a
            href={viewHref(SSO_PATH, { next })}
            className={buttonClass({ variant: "primary", className: "w-full" })}
          >
            Continue with single sign-on
          </a>
          <p className="text-center text-muted text-xs">or use a password</p>
        </>
      )}
      <SignInForm signIn={signIn} next={next} />
      <p className="text-muted text-xs">
        No account, or forgot your password? Ask an admin for a link. For a new installation, the server’s
        output has the link that creates the first admin.
      </p>
    </CenteredPage>
  );
}
