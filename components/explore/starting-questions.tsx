import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { STARTING_QUESTIONS } from "@/lib/explore/starters";
import { type Filters, viewHref } from "@/lib/view";

/** Each keeps the filters in force. Its own range gives way to one that the reader chose. */
export function StartingQuestions({ filters }: { filters: Filters }): ReactNode {
  const range = filters.range || filters.from || filters.to ? { range: filters.range } : {};
  return (
    <Panel title="Start from a question">
      <ul className="flex flex-col gap-2">
        {STARTING_QUESTIONS.map(([question, start]) => (
          <li key={question}>
            <Link href={viewHref("/explore", filters, start, range)} className="link">
              {question}
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
