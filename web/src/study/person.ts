import type { Assignment } from "../input/devices";
import { Lobby } from "../net/lobby";
import { TrialClient } from "../net/trial";
import { allowSound } from "../play/sound";
import { forget, recall, remember } from "../storage";
import type { Answers, Seat, Status, Step } from "../wire.gen";

/** How long the last frame stays, so that a late press does not land on the next screen. */
const linger = 700;

/** A place in an attempt. */
export interface Sitting {
  seat: Seat;
  step: Step;
  client: TrialClient;
}

/** One participant at this computer: their connections, and the little that the hub does not keep. */
export class Person {
  readonly lobby: Lobby;
  /** It is kept a moment past its attempt's end, and then gives way to the scores. */
  sitting?: Sitting;
  private reviewing = false;
  private leaving = 0;

  // These two are stored, so that they outlive a reload.
  private setup?: { step: number; assignments: Assignment[] };
  draft?: Answers;

  constructor(
    readonly token: string,
    private readonly changed: () => void,
  ) {
    this.setup = recall(`setup:${token}`);
    this.draft = recall(`draft:${token}`);
    this.lobby = new Lobby(token, () => this.follow());
  }

  get status(): Status | undefined {
    return this.lobby.state.status;
  }

  /** The scores that they have yet to put away. */
  get scores() {
    return this.reviewing ? this.status?.last?.scores : undefined;
  }

  /** The controls as they were set up for the trial in hand, unless that was on another computer. */
  get assignments(): Assignment[] | undefined {
    return this.setup?.step === this.step ? this.setup?.assignments : undefined;
  }

  private get step(): number | undefined {
    return (this.sitting ?? this.status)?.step?.id;
  }

  /** Call this from a press, which is also the chance to start the sound. */
  assign(assignments: Assignment[]): void {
    allowSound();
    this.setup = { step: this.step ?? 0, assignments };
    remember(`setup:${this.token}`, this.setup);
    this.changed();
  }

  write(draft: Answers): void {
    this.draft = draft;
    remember(`draft:${this.token}`, draft);
    this.changed();
  }

  dismissScores(): void {
    this.reviewing = false;
    this.changed();
  }

  private follow(): void {
    const { seat, step, form } = this.status ?? {};
    if (seat && step) this.sit(seat, step);
    else if (this.sitting) this.leaving ||= setTimeout(() => this.rise(), linger);

    // Only a status that has moved on shows that the answers arrived. A pause or a new consent only hides the form.
    const hidden = !this.status || ["paused", "consenting"].includes(this.status.phase);
    if (!hidden && this.draft && this.draft.step !== form?.step) {
      this.draft = undefined;
      forget(`draft:${this.token}`);
    }
    this.changed();
  }

  private sit(seat: Seat, step: Step): void {
    clearTimeout(this.leaving);
    this.leaving = 0;
    if (this.sitting?.seat.attempt === seat.attempt) {
      this.sitting.seat = seat; // for its fresh ticket
      return;
    }
    this.sitting?.client.close();
    const client = new TrialClient({
      seat: () => (this.sitting?.seat.attempt === seat.attempt ? this.sitting.seat : seat),
      needTicket: () => this.lobby.refresh(),
      changed: this.changed,
    });
    this.sitting = { seat, step, client };
  }

  private rise(): void {
    this.reviewing = this.status?.last?.attempt === this.sitting?.seat.attempt;
    this.sitting?.client.close();
    this.sitting = undefined;
    this.leaving = 0;
    this.changed();
  }
}
