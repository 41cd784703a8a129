import { useEffect, useState, type ComponentType } from "react";
import { Loading } from "./states";

/** As React's `lazy`, but shown as soon as its code is here: a Suspense fallback stays up for at least 300 ms. */
export function lazyPage(load: () => Promise<{ default: ComponentType }>, StandIn: ComponentType = Loading) {
  let loaded: { default: ComponentType } | undefined;
  return function Page() {
    const [page, setPage] = useState(loaded);
    const [failure, setFailure] = useState<Error>();
    useEffect(() => {
      if (!page) load().then((module) => setPage((loaded = module)), setFailure);
    }, [page]);
    if (failure) throw failure;
    return page ? <page.default /> : <StandIn />;
  };
}
