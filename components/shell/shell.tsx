import type { ReactNode } from "react";
import { Sidebar } from "@/components/shell/sidebar";
import { type Display, DisplayProvider } from "@/components/ui/display";

type Props = {
  display?: Display;
  isAdmin?: boolean;
  status: ReactNode;
  search?: ReactNode;
  account?: ReactNode;
  children: ReactNode;
};

export function Shell({ display, isAdmin = false, status, search, account, children }: Props): ReactNode {
  return (
    <DisplayProvider display={display}>
      <a
        href="#content"
        className="floating fixed top-2 left-2 not-focus:-translate-y-20 px-3 py-2 print:hidden"
      >
        Skip to content
      </a>
      <div className="flex min-h-dvh flex-col lg:flex-row">
        <Sidebar isAdmin={isAdmin} search={search} account={account} />
        <main className="mx-auto w-full min-w-0 max-w-[88rem] px-4 pb-16 lg:px-8 print:p-0">
          {status}
          <div id="content" tabIndex={-1} className="flex flex-col gap-4 outline-none">
            {children}
          </div>
        </main>
      </div>
    </DisplayProvider>
  );
}
