// How long a voice call waits, on a clock that the test winds. voice.spec.ts makes real calls.

import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { Call } from "../src/voice/call";

const settle = () => new Promise(setImmediate);

/** Starts a call in a browser that takes each offer only when it is told to. */
function ring() {
  const [sent, peers] = [[], []];
  globalThis.RTCPeerConnection = class {
    constructor() {
      peers.push(this);
    }
    setRemoteDescription = () => new Promise((take) => Object.assign(this, { take }));
    getTransceivers = () => [];
    createAnswer = async () => ({ sdp: "answer" });
    setLocalDescription = async () => {};
    close() {}
  };
  const client = { voice: (message) => sent.push(...Object.keys(message)) };
  const call = new Call(client, { self: 0 }, () => {});
  return { call, sent, peers, offer: () => client.onVoice({ offer: { sdp: "offer", port: 8790 } }) };
}

test.beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
test.afterEach(() => {
  mock.timers.reset();
  delete globalThis.RTCPeerConnection;
});

test("a busy browser has as long as it needs to answer, and the port is not blamed", async () => {
  const { call, sent, peers, offer } = ring();
  offer();
  mock.timers.tick(60_000);
  expect([call.status, sent]).toEqual(["calling", ["call"]]);
  peers[0].take();
  await settle();
  mock.timers.tick(7999);
  expect([call.status, sent]).toEqual(["calling", ["call", "answer"]]);
  mock.timers.tick(1);
  expect([call.status, sent]).toEqual(["blocked", ["call", "answer", "call"]]);
});

test("each new try has longer, until one gets through", async () => {
  const { sent, peers, offer } = ring();
  const secondsToNextCall = () => {
    let seconds = 0;
    for (const before = sent.length; sent.length === before && seconds < 100; seconds++) mock.timers.tick(1000);
    return seconds;
  };
  expect(Array.from({ length: 4 }, secondsToNextCall)).toEqual([8, 16, 32, 32]);
  offer();
  peers[0].take();
  await settle();
  for (const state of ["connected", "disconnected"]) {
    peers[0].connectionState = state;
    peers[0].onconnectionstatechange();
  }
  expect(secondsToNextCall()).toBe(8);
});
