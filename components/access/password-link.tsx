import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import { LINK_DAYS } from "@/lib/access/sign-in-rules";

export function passwordLink(path: string): ReactNode {
  return (
    <>
      <Notice tone="good">
        Send them this link. It works once, within {LINK_DAYS} days, and is shown only now.
      </Notice>
      <CodeBlock label="Password link" code={location.origin + path} />
    </>
  );
}
