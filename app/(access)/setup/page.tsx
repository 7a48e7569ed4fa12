import type { ReactNode } from "react";
import { strangersContext } from "@/app/_guards/authorize";
import { createFirstAdmin } from "@/app/(access)/actions";
import { FirstAdminForm } from "@/components/access/first-admin-form";
import { UnusableLink } from "@/components/access/unusable-link";
import { CenteredPage } from "@/components/shell/centered-page";
import { attempt, type PageInput } from "@/components/ui/explain-errors";
import { mayCreateFirstAdmin } from "@/server/access/first-admin";

export const metadata = { title: "Create the first admin" };

export default async function SetupPage({ searchParams }: PageInput): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const { value: isValid, error } = await attempt(mayCreateFirstAdmin(await strangersContext(), token));
  if (!isValid)
    return (
      <UnusableLink
        failure={error}
        remedy="Until there is an admin, each start of the server prints a new one."
      />
    );
  return (
    <CenteredPage title={metadata.title}>
      <p className="text-muted">This is your account. You can then add everyone else in Settings.</p>
      <FirstAdminForm create={createFirstAdmin} token={token} />
    </CenteredPage>
  );
}
