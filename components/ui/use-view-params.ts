import { parseAsString, useQueryStates } from "nuqs";
import { useLoading } from "@/components/ui/use-navigate";
import { recordOf } from "@/lib/records";

type Values<Name extends string> = Record<Name, string | null>;

const FIRST_PAGE = { page: null, asOf: null, after: null, before: null };

/** Parameters of the URL. Changing one loads the view again, from its first page. */
export function useViewParams<const Name extends string>(
  names: readonly Name[],
): [Values<Name>, (change: Partial<Values<Name>>) => void] {
  const { start, unseen } = useLoading();
  const [values, setValues] = useQueryStates(
    recordOf<string, typeof parseAsString>([...names, ...Object.keys(FIRST_PAGE)], () => parseAsString),
    { shallow: false, history: "push", startTransition: start },
  );
  const change = (changed: Partial<Values<Name>>): void => {
    const all: Record<string, string | null> = { ...changed, ...FIRST_PAGE };
    for (const [name, value] of Object.entries(all)) unseen.set(name, value);
    void setValues(all);
  };
  return [values as Values<Name>, change];
}
