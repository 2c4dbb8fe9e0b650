import type { Home } from "./home.ts";
import type { Checkout } from "./project/checkout.ts";
import type { Store } from "./store/store.ts";

/** What a command works with: the person's files, their store, and the checkout that they are in. */
export interface Workspace {
  home: Home;
  store: Store;
  here: Checkout;
}
