"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { ScrollArea } from "@/components/ui/scroll-area";

export function CodeBlock({ code, label }: { code: string; label: string }): ReactNode {
  const text = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    // Plain HTTP has no clipboard, so there the text is selected for the reader to copy.
    if (!navigator.clipboard) return void (text.current && getSelection()?.selectAllChildren(text.current));
    await navigator.clipboard.writeText(code);
    setCopied(true);
  }

  return (
    <div className="flex min-w-0 items-start rounded-md bg-subtle">
      <ScrollArea label={label} className="max-h-96 min-w-0 grow print:max-h-none">
        <pre ref={text} className="p-3 font-mono text-xs leading-5">
          {code}
        </pre>
      </ScrollArea>
      <Button
        variant="ghost"
        size="icon"
        className="m-2"
        aria-label={copied ? "Copied" : `Copy ${label}`}
        onClick={copy}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check size={14} /> : <Copy size={14} />}
      </Button>
    </div>
  );
}
