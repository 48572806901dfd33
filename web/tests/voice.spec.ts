// Real calls between browsers whose microphones play a file.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import config from "../playwright.config";
import { binary } from "./build";
import { byKey } from "./console";
import { expect, heading, inspect, live, pairStudy, pass, press, shows, slow, test, together } from "./harness";

/** A vowel whose pitch wanders, since a browser would filter out a steady one as noise. */
function hum() {
  const [rate, seconds] = [48_000, 2];
  const wav = Buffer.alloc(44 + 2 * rate * seconds);
  wav.write("RIFF....WAVEfmt ....................data");
  const header = { 4: wav.length - 8, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002, 40: wav.length - 44 };
  for (const [at, value] of Object.entries(header)) wav.writeUInt32LE(value, Number(at));
  for (let i = 0, phase = 0; i < rate * seconds; i++) {
    phase += (2 * Math.PI * (220 + 90 * Math.sin((8 * Math.PI * i) / rate))) / rate;
    const sample = [1, 2, 3, 5, 8, 13].reduce((sum, n) => sum + Math.sin(n * phase), 0);
    wav.writeInt16LE(Math.round(3000 * sample), 44 + 2 * i);
  }
  const path = join(dirname(binary), "hum.wav");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, wav);
  return path;
}

const { launchOptions } = config.use;
const fakes = [
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-audio-capture=${hum()}`,
  "--autoplay-policy=no-user-gesture-required",
  "--host-resolver-rules=MAP lab.test 127.0.0.1",
];
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, ...fakes] } });

/** Listens to each ear of the voices that a page plays, and lets a test spoil its calls. */
function tap() {
  const connect = AudioNode.prototype.connect;
  let splitter: ChannelSplitterNode;
  window.ears = [];
  PannerNode.prototype.connect = function (to) {
    if (this.rolloffFactor === 0) {
      splitter ??= new ChannelSplitterNode(this.context);
      for (const side of window.ears.length ? [] : [0, 1]) {
        window.ears[side] = connect.call(splitter, new AnalyserNode(this.context, { fftSize: 16384 }), side);
      }
      connect.call(this, splitter);
    }
    return connect.call(this, to);
  };

  const { setRemoteDescription } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
    window.peer = this;
    const blocked = new RegExp(`a=candidate:\\S+ \\d (${sessionStorage.blocked ?? "none"}) .*\r\n`, "g");
    return setRemoteDescription.call(this, { type, sdp: sdp.replace(blocked, "") });
  };
  // This machine's own microphone is never really absent, or refused.
  const { fault } = sessionStorage;
  if (fault) navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", fault));
}

/** Gives the loudness in each ear over the last third of a second. */
const ears = (page) =>
  page.evaluate(() =>
    window.ears.map((ear) => {
      const samples = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(samples);
      return Math.hypot(...samples) / Math.sqrt(samples.length);
    }),
  );
const loudness = async (page) => Math.hypot(...(await ears(page)));
const often = { intervals: [150] };
const hears = (page) => expect.poll(() => loudness(page), often).toBeGreaterThan(0.01);
const hearsNothing = (page) => expect.poll(() => loudness(page), often).toBeLessThan(0.001);

const stats = (page, type) =>
  page.evaluate(async (type) => [...(await window.peer.getStats()).values()].filter((s) => s.type === type), type);
const packets = async (page) => (await stats(page, "inbound-rtp")).reduce((sum, s) => sum + s.packetsReceived, 0);
const connected = (page) => expect(page.locator("[data-voice=up]")).toBeVisible();

async function reloadWith(page, settings) {
  await page.evaluate((settings) => void Object.assign(sessionStorage, settings), settings);
  await page.reload();
}

async function goTo(staff, home, route) {
  await heading(staff, home);
  await staff.evaluate((route) => location.assign(`${location.pathname}#/${route}`), route);
}

function talkingStudy(duration) {
  const study = pairStudy({ set: { duration, freeze: { mine: "0s", damage: "0s", explosion: "0s", stop: "0s" } } });
  study.conditions.pair.voice = true;
  study.consent = { version: 1, text: "We study teams.", options: { record_voice: "Record my voice" } };
  study.dropout = { in_trial: "pause", grace: "2m" };
  return study;
}

/** Takes someone from their invitation to the check of their microphone. */
async function enter(page, recorded) {
  await pass(page, "Two to a ship");
  await page.getByLabel("Record my voice").setChecked(recorded);
  await page.getByRole("button", { name: "I agree" }).click();
  await pass(page, "Practice, with a partner");
  await heading(page, "Check your microphone");
}

async function takeOff(page) {
  await pass(page, "Check your microphone");
  await pass(page, "Before you start");
  await live(page);
}

test("a team talks, and the one who consented is kept in step with the replay until they withdraw", async ({
  server,
  visit,
}) => {
  await server.serveStudy(talkingStudy("12s"));
  const pages = await together([0, 1], () => visit(server.links[0], tap));
  const [speaker, listener] = pages;
  await together(pages, (page) => enter(page, page === speaker));
  await together(pages, (page) => shows(page, "Your microphone works."));
  await shows(speaker, "Your voice is recorded during play.");
  await shows(listener, "Your voice is not recorded.");
  await speaker.getByLabel("Which microphone").selectOption({ label: "Fake Audio Input 2" });
  await speaker.getByLabel("Talk only while I hold a key").check();
  await inspect(speaker, "voice-check");
  await speaker.getByRole("heading", { level: 1 }).focus();
  await together(pages, takeOff);

  await hears(speaker);
  expect(await packets(listener)).toBe(0);
  await speaker.keyboard.down("KeyV");
  await hears(listener);
  await shows(listener, "speaking (Team)");
  await listener.keyboard.press("KeyM");
  await hearsNothing(speaker);

  // A reload pauses the game, and the recording with it. The call comes back, by TCP if UDP is blocked.
  await speaker.keyboard.up("KeyV");
  await reloadWith(speaker, { blocked: "udp" });
  await live(speaker);
  await connected(speaker);
  expect((await stats(speaker, "remote-candidate")).map((c) => c.protocol)).toEqual(["tcp"]);
  await hearsNothing(listener);
  await speaker.keyboard.down("KeyV");
  await hears(listener);
  await heading(speaker, "Your scores");

  const rows = server.table("voice");
  const spoken = rows.filter((row) => row.act === "spoke");
  const kept = spoken.filter((row) => row.audio);
  expect(new Set(spoken.map((row) => row.participant)).size).toBe(2);
  expect(new Set(kept.map((row) => row.participant)).size).toBe(1);
  expect(kept.length).toBeGreaterThan(1);
  const audioFiles = () => readdirSync(join(server.data, dirname(kept[0].audio))).filter((f) => f.endsWith(".ogg"));
  expect(audioFiles()).toHaveLength(1);

  const staff = await visit(server.staff);
  await goTo(staff, "Two to a ship", `replay/pair/${kept[0].attempt_id}`);
  const audio = staff.locator("audio");
  const [first, last] = [kept[0], kept.at(-1)].map((row) => [row.from_ms / 1000, row.to_ms / 1000]);
  const file = await audio.evaluate(async ({ src }) => {
    const sound = await new AudioContext().decodeAudioData(await (await fetch(src)).arrayBuffer());
    const loud = (x) => Math.abs(x) > 0.02;
    const samples = sound.getChannelData(0);
    return [samples.findIndex(loud), samples.findLastIndex(loud)].map((i) => i / sound.sampleRate);
  });
  expect(Math.abs(file[0] - first[0])).toBeLessThan(0.25);
  expect(Math.abs(file[1] - last[1])).toBeLessThan(0.25);

  const stray = () =>
    audio.evaluate((a) => {
      const shown = 0.046 * document.querySelector("[data-tick]").dataset.tick;
      return a.paused ? Number.POSITIVE_INFINITY : Math.abs(a.currentTime - shown);
    });
  await press(staff, "Next thing said");
  await inspect(staff, "voice-replay");
  await staff.getByRole("button", { name: "Play", exact: true }).click();
  await expect.poll(stray, { intervals: [50] }).toBeLessThan(0.15);
  await staff.getByRole("button", { name: "Pause", exact: true }).click();
  await expect(audio).toHaveJSProperty("paused", true);

  await byKey(server, "POST", `studies/pair/people/${kept[0].participant}/withdrawal?policy=unlink`);
  expect(audioFiles()).toEqual([]);
  server.verify();
});

test("each thing that stops voice is named, and the game goes on in text", async ({ server, visit }) => {
  await server.serveStudy(talkingStudy("1m"));
  const plain = server.links[0].replace("127.0.0.1", "lab.test");
  server.workers.push(new URL(plain).host);
  const pages = await together([plain, server.links[0]], (link) => visit(link, tap));
  const [insecure, other] = pages;
  await insecure.evaluate(() => sessionStorage.setItem("blocked", "udp|tcp"));
  await together(pages, (page) => enter(page, false));
  await shows(insecure, "only over HTTPS");
  await together(pages, takeOff);
  await shows(other, "text only");

  await reloadWith(other, { fault: "NotAllowedError" });
  await shows(other, "refused this page the microphone");
  await reloadWith(other, { fault: "NotFoundError" });
  await shows(other, "No microphone was found");
  await shows(insecure, /port \d+ seems to be blocked/);
  await live(other);
  await other.keyboard.press("Enter");
  await other.keyboard.type("<b>Move</b> on, vm\n");
  await expect(insecure.getByRole("log")).toContainText("<b>Move</b> on, vm");
  await inspect(insecure, "voice-faults");
});

test(
  "in an exercise a voice comes from where its speaker stands, and reaches only whom it should",
  slow,
  async ({ server, visit }) => {
    await server.start();
    const trainer = await visit(server.staff, tap);
    await goTo(trainer, "Studies", "exercises/new/accident");
    await trainer.getByLabel("Number of trainees").selectOption("2");
    await trainer.getByLabel("Who plays Operations").selectOption("A person");
    await trainer.getByRole("radio", { name: /^Plan/ }).check();
    await trainer.getByRole("radio", { name: /^Voice, recorded/ }).check();
    await shows(trainer, "Officer 2");
    await inspect(trainer, "voice-set-up");
    await press(trainer, "Make the links");
    const fields = trainer.getByRole("textbox", { name: /^(Officer|Operations)/ });
    await expect(fields).toHaveCount(3);
    const links = await fields.evaluateAll((all) => all.map((field) => field.value));
    const pages = await together(links, (link) => visit(link, tap));
    const [speaker, listener, operations] = pages;
    await speaker.getByLabel("Record my voice").check();
    for (const page of [listener, operations]) await page.getByLabel("Talk only while I hold a key").check();
    await inspect(speaker, "voice-briefing");
    await together([speaker, listener], (page) => page.getByRole("button", { name: "I am ready" }).click());
    await press(trainer, "Start");
    await together([speaker, listener, trainer], connected);
    await operations.getByRole("button", { name: "Join the exercise" }).click(); // late
    await together([...pages, trainer], live);
    await connected(operations);

    // The two start side by side, and a step on the plan is a metre.
    const place = async (page) => (await page.locator("[data-at]").getAttribute("data-at")).split(" ").map(Number);
    const walk = async (metres) => {
      const goal = (await place(speaker))[0] + metres;
      await expect(async () => {
        const left = goal - (await place(listener))[0];
        if (Math.abs(left) > 0.6) await listener.keyboard.press(left > 0 ? "KeyD" : "KeyA");
        expect(Math.abs(left)).toBeLessThanOrEqual(0.6);
      }).toPass({ intervals: [350] });
    };
    const balance = async () => (([left, right]) => left / right)(await ears(listener));
    await walk(-2);
    await hears(listener);
    await expect.poll(balance, often).toBeLessThan(0.6);
    await walk(2);
    await expect.poll(balance, often).toBeGreaterThan(1.6);
    const close = await loudness(listener);
    await inspect(listener, "voice-exercise");
    await walk(7);
    const share = async () => (await loudness(listener)) / close;
    await expect.poll(async () => ((x) => x > 0.05 && x < 0.5)(await share())).toBe(true);
    await walk(12);
    await hearsNothing(listener);
    const before = await packets(listener);
    await hears(trainer);
    expect(await packets(operations)).toBe(0);

    await trainer.getByLabel("Listen to").selectOption({ label: "Officer 2" });
    await hearsNothing(trainer);
    await trainer.getByLabel("Speak to").selectOption({ label: "Officer 1" });
    await trainer.keyboard.down("KeyV");
    await hears(speaker);
    await inspect(trainer, "voice-trainer");
    await trainer.keyboard.up("KeyV");
    expect([await packets(listener), await packets(operations)]).toEqual([before, 0]);

    await speaker.keyboard.down("KeyC");
    await together([listener, operations], hears);
    await shows(operations, "speaking (Radio)");
    await speaker.keyboard.up("KeyC");
    await together([listener, operations], hearsNothing);
    await trainer.getByLabel("Speak to").selectOption({ label: "Everyone" });
    await trainer.keyboard.down("KeyV");
    await together([listener, operations], hears);
    await trainer.keyboard.up("KeyV");

    await together(pages, (page) => page.close());
    await trainer.getByRole("button", { name: /^End/ }).click();
    await trainer.getByRole("dialog").getByRole("button", { name: /^End/ }).click();
    await heading(trainer, /^Debrief/);
    await expect(trainer.locator("audio")).toHaveCount(1);
    await shows(trainer, "not recorded");
    await press(trainer, "Play");
    await expect.poll(() => trainer.locator("audio").evaluate((a) => a.currentTime)).toBeGreaterThan(0.5);
    await inspect(trainer, "voice-debrief");
  },
);
