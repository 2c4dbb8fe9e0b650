import type { Home } from "../../base/home.ts";
import type { Store } from "../store.ts";
import type { Checkout } from "./checkout.ts";

/** What a command works with: the person's files, their store, and the checkout that they are in. */
export interface Workspace {
  home: Home;
  store: Store;
  here: Checkout;
}
