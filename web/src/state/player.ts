import type { Grid } from "../model/grid.ts";
import type { Route, Slide, Stage } from "../model/route.ts";

/** A person's place in a solution. */
export class Player {
  /** The solution that is shown, once there is one. */
  route: Route | undefined;
  /** A better solution, held back because the person is following another. */
  better: Route | undefined;
  step = 0;
  following = false;
  playing = false;

  constructor(
    private readonly start: Grid,
    private readonly changed: () => void,
  ) {}

  get board(): Grid {
    return this.route?.boardAfter(this.step) ?? this.start;
  }

  get next(): Slide | undefined {
    return this.route?.slides[this.step];
  }

  get stage(): Stage | undefined {
    return this.route?.stageAt(this.step);
  }

  /** Takes a better solution, unless that would change the board or the marked tile of one who follows. */
  offer(route: Route): void {
    if (route.length >= ((this.better ?? this.route)?.length ?? Infinity)) return;
    const seen = this.route?.moves.slice(0, this.step + 1) ?? "";
    this.better = route;
    if (!this.following || route.moves.startsWith(seen)) this.#adopt();
  }

  restartWithBetter(): void {
    this.#adopt();
    this.seek(0);
    this.following = false;
  }

  seek(step: number): void {
    if (!this.route) return;
    this.step = this.route.clamp(step);
    this.following ||= this.step > 0;
    this.pause();
  }

  /** Plays or pauses. At the end, it plays from the start. */
  toggle(): void {
    if (!this.route?.length) return;
    this.following = true;
    this.playing = !this.playing;
    if (this.playing && this.next) this.advance();
    else if (this.playing) this.step = 0;
    this.changed();
  }

  /** One step of playing, which pauses before each stage. */
  advance(): void {
    this.step += 1;
    this.playing = this.next !== undefined && this.stage?.start !== this.step;
    this.changed();
  }

  pause(): void {
    this.playing = false;
    this.changed();
  }

  #adopt(): void {
    this.route = this.better ?? this.route;
    this.better = undefined;
  }
}
