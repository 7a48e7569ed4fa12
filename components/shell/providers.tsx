"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { NavigationProvider } from "@/components/ui/use-navigate";

export function Providers({ children }: { children: ReactNode }): ReactNode {
  // A server on this machine answers even when the browser is offline.
  const [client] = useState(
    () => new QueryClient({ defaultOptions: { queries: { networkMode: "always" } } }),
  );
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>
        <NavigationProvider>{children}</NavigationProvider>
      </NuqsAdapter>
    </QueryClientProvider>
  );
}
