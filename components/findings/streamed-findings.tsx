import { type ComponentProps, type ReactNode, Suspense } from "react";
import { FindingsPanel } from "@/components/findings/findings-panel";
import { attempt } from "@/components/ui/explain-errors";
import type { Finding } from "@/lib/findings/finding";
import type { Filters } from "@/lib/view";

/** `findings` are the first few, which came with the page. */
type Props = ComponentProps<typeof FindingsPanel> & { filters: Filters; search: () => Promise<Finding[]> };

async function Searched({ search, filters: _, ...panel }: Props): Promise<ReactNode> {
  const { value, error } = await attempt(search());
  return (
    <FindingsPanel
      {...panel}
      findings={value ?? panel.findings}
      unfinished={error && `The wider search stopped. ${error}`}
    />
  );
}

/** The key lets a new view show its figures at once, while a refresh of the same one keeps the list on screen. */
export function StreamedFindings(props: Props): ReactNode {
  const { findings, wide, filters } = props;
  return (
    <Suspense
      key={JSON.stringify(filters)}
      fallback={
        <FindingsPanel
          {...{ findings, wide }}
          unfinished="Still searching the days, the players and the other dimensions…"
        />
      }
    >
      <Searched {...props} />
    </Suspense>
  );
}
