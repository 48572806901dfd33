import type { TrialClient } from "../net/trial";
import type { CallOffer, FromVoice, Mix, VoiceTerms } from "../wire.gen";
import { Loudspeaker } from "./speakers";

/** How long a call has to get through, or to recover. Each new try has twice as long, or a slow one might never end. */
const [firstPatience, mostPatience] = [8000, 32_000];

/** A call to the worker, on one connection of the trial socket. It keeps trying until it is closed. */
export class Call {
  status: "calling" | "up" | "blocked" | "unavailable" = "calling";
  port = 0;
  mix: Mix = { voices: [], voiceless: [] };

  private peer?: RTCPeerConnection;
  private sender?: RTCRtpSender;
  private track?: MediaStreamTrack;
  private speakers: Array<Loudspeaker | undefined> = [];
  private timer = 0;
  private patience = firstPatience;

  constructor(
    private readonly client: TrialClient,
    private readonly terms: VoiceTerms,
    private readonly changed: () => void,
  ) {
    client.onVoice = (message) => this.receive(message);
    this.dial();
  }

  /** With no track, no sound leaves this computer. */
  send(track?: MediaStreamTrack): void {
    this.track = track;
    this.sender?.replaceTrack(track ?? null).catch(() => {}); // the call has just ended
  }

  close(): void {
    this.hangUp();
    this.client.onVoice = undefined;
  }

  private dial(): void {
    this.hangUp();
    this.client.voice({ call: true });
    this.await();
  }

  private await(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.peer) this.report("blocked");
      this.patience = Math.min(2 * this.patience, mostPatience);
      this.dial();
    }, this.patience);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.peer?.close();
    for (const speaker of this.speakers.splice(0)) speaker?.close();
    this.peer = this.sender = undefined;
  }

  private report(status: Call["status"]): void {
    this.status = status;
    this.changed();
  }

  private receive({ offer, mix, unavailable }: FromVoice): void {
    if (offer) {
      this.port = offer.port;
      this.answer(offer).catch(() => {
        this.report("blocked"); // as in a browser with WebRTC switched off
        this.await();
      });
    } else if (mix) {
      this.mix = mix;
      this.place();
      this.changed();
    } else if (unavailable) {
      this.report("unavailable");
    }
  }

  private place(): void {
    for (const heard of this.mix.voices) this.speakers[heard.from]?.place(heard);
  }

  /** The wait begins only when the answer has gone, since a busy browser can take many seconds to make it. */
  private async answer({ sdp, relay }: CallOffer): Promise<void> {
    this.hangUp();
    const peer = new RTCPeerConnection({ bundlePolicy: "max-bundle", iceServers: relay ? [relay] : [] });
    this.peer = peer;
    peer.onconnectionstatechange = () => {
      if (peer.connectionState === "connected") {
        clearTimeout(this.timer);
        this.patience = firstPatience;
        this.report("up");
      } else if (this.status === "up") {
        this.await();
        this.report("calling");
      }
    };
    await peer.setRemoteDescription({ type: "offer", sdp });
    if (this.peer !== peer) return;
    for (const [i, section] of peer.getTransceivers().entries()) {
      if (i === this.terms.self) [section.direction, this.sender] = ["sendonly", section.sender];
      else this.speakers[i] = new Loudspeaker(section.receiver.track);
    }
    this.send(this.track);
    this.place();
    // The worker learns this computer's address from its packets, so the answer need wait for none.
    const answer = await peer.createAnswer();
    await peer.setLocalDescription(answer);
    if (this.peer !== peer) return;
    this.client.voice({ answer: answer.sdp });
    this.await();
  }
}
