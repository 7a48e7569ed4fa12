import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { AwaitDatabase } from "@/components/ui/await-database";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { isUserError, type UserError } from "@/lib/errors";
import type { RawFilters } from "@/lib/filters";

export type PageInput<Params = unknown> = { searchParams: Promise<RawFilters>; params: Promise<Params> };

type Attempt<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

/** The value, or the message of a `UserError`, for a panel that may fail without its page. */
export async function attempt<Value>(work: Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (isUserError(error)) return { error: error.message };
    throw error;
  }
}

const TITLES: Partial<Record<UserError["status"], string>> = {
  400: "This view cannot be shown",
  403: "This page needs another role",
  503: "The database cannot be read",
};

function Explanation({ error }: { error: UserError }): ReactNode {
  return (
    <>
      <PageHeader title={TITLES[error.status] ?? "This page cannot be shown"} />
      <Notice tone="bad">
        <p data-page-error className="whitespace-pre-line">
          {error.message}
        </p>
        {error.status === 503 && <AwaitDatabase />}
        {error.status === 400 && (
          <Link href="?" className="link">
            Clear the filters
          </Link>
        )}
      </Notice>
    </>
  );
}

/** Wraps a page so that a `UserError` shows its message. Next hides the message of whatever is thrown. */
export function explainErrors<Input>(
  page: (input: Input) => Promise<ReactNode>,
): (input: Input) => Promise<ReactNode> {
  return async (input) => {
    try {
      return await page(input);
    } catch (error) {
      if (!isUserError(error)) throw error;
      return error.status === 404 ? notFound() : <Explanation error={error} />;
    }
  };
}
