import type { ReactNode } from "react";
import { strangersContext } from "@/app/_guards/authorize";
import { setPassword } from "@/app/(access)/actions";
import { SetPasswordForm } from "@/components/access/set-password-form";
import { UnusableLink } from "@/components/access/unusable-link";
import { CenteredPage } from "@/components/shell/centered-page";
import { attempt, type PageInput } from "@/components/ui/explain-errors";
import { emailOfPasswordLink } from "@/server/access/links";

export const metadata = { title: "Choose a password" };

export default async function SetPasswordPage({ searchParams }: PageInput): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const { value: email, error } = await attempt(emailOfPasswordLink(await strangersContext(), token));
  if (!email) return <UnusableLink failure={error} remedy="Ask an admin for a new one." />;
  return (
    <CenteredPage title={metadata.title}>
      <SetPasswordForm setPassword={setPassword} token={token} email={email} />
    </CenteredPage>
  );
}
