import type { Solver } from "taquin";

/** What the state needs of the page. */
export interface Context {
  readonly solver: Solver;
  /** Asks for the page to be drawn again. */
  readonly changed: () => void;
  /** Lets work run on, and tells the person if it fails. */
  readonly run: (work: Promise<unknown>) => void;
  /** Settles once the page has been drawn for the first time. */
  readonly drawn: Promise<void>;
}
