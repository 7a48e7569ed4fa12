"use client";

import { Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";

export function CopyMarkdown({ markdown }: { markdown: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title="The status as Markdown"
      description="Paste it into a document, a ticket or a message."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button>
          <Copy size={14} />
          Copy as Markdown
        </Button>
      }
    >
      <CodeBlock code={markdown} label="Markdown" />
    </Dialog>
  );
}
