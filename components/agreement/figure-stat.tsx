import type { ComponentProps, ReactNode } from "react";
import { FIGURE_WORDING, LIKELY_RANGE, type WordedFigure } from "@/components/agreement/figures";
import { Stat } from "@/components/ui/stat";
import { estimateOf, type MetricAgreement } from "@/lib/agreement/report";

type Props = Pick<ComponentProps<typeof Stat>, "href" | "children"> & {
  name: WordedFigure;
  now: MetricAgreement;
  before?: MetricAgreement;
};

export function FigureStat({ name, now, before, ...stat }: Props): ReactNode {
  const wording = FIGURE_WORDING[name];
  return (
    <Stat
      {...wording}
      definition={`${wording.definition} ${LIKELY_RANGE}`}
      value={estimateOf(now, name)}
      previous={before?.[name]}
      {...stat}
    />
  );
}
