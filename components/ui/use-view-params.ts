import { parseAsString, useQueryStates } from "nuqs";
import { useStartLoading } from "@/components/ui/use-navigate";
import { recordOf } from "@/lib/records";

type Values<Name extends string> = Record<Name, string | null>;

const FIRST_PAGE = { page: null, asOf: null, after: null, before: null };

/** Parameters of the URL. Changing one loads the view again, from its first page. */
export function useViewParams<const Name extends string>(
  names: readonly Name[],
): [Values<Name>, (change: Partial<Values<Name>>) => void] {
  const [values, setValues] = useQueryStates(
    recordOf<string, typeof parseAsString>([...names, ...Object.keys(FIRST_PAGE)], () => parseAsString),
    { shallow: false, history: "push", startTransition: useStartLoading() },
  );
  return [values as Values<Name>, (change): void => void setValues({ ...change, ...FIRST_PAGE })];
}
