// The cameras that are ridden in.

import { Euler, MathUtils, PerspectiveCamera, Vector2, Vector3 } from "three";
import { ease, type MakeRig, type Rig, type Site, type Stick } from "./rig";

const { clamp } = MathUtils;
const [left, right, middle] = [1, 2, 4]; // in PointerEvent.buttons

abstract class Vehicle implements Rig {
  readonly camera = new PerspectiveCamera(55);
  /** Pitch, yaw and roll. */
  protected readonly attitude = new Euler(0, 0, 0, "YXZ");
  protected speed = 0;
  /** From -1 to 1, with y up. It rests in the middle once it has left the canvas. */
  protected readonly pointer = new Vector2();
  protected buttons = 0;
  private readonly closed = new AbortController();

  constructor(
    protected readonly site: Site,
    canvas: HTMLCanvasElement,
  ) {
    const { signal } = this.closed;
    const track = ({ type, offsetX, offsetY, buttons }: PointerEvent) => {
      const before = this.pointer.clone();
      const dragged = type === "pointermove" && this.buttons;
      this.pointer.set((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
      this.buttons = buttons;
      if (type === "pointerleave") [this.pointer.x, this.pointer.y, this.buttons] = [0, 0, 0];
      else if (dragged) this.drag?.(before.subVectors(this.pointer, before));
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
      canvas.addEventListener(type, track, { signal });
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      this.wheel(-Math.sign(event.deltaY));
    };
    canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  }

  get range(): number {
    return Math.max(2 * this.camera.position.y, 10 * this.site.eye);
  }

  abstract home(): void;
  protected abstract move(seconds: number, stick: Stick): void;
  protected drag?(by: Vector2): void;

  protected wheel(notches: number): void {
    this.speed += notches * this.site.eye;
  }

  update(seconds: number, stick: Stick): void {
    const { site, attitude } = this;
    const { position, quaternion } = this.camera;
    this.move(seconds, stick);
    const beyond = Math.max(site.width, site.depth) / 2;
    position.x = clamp(position.x, -beyond, site.width + beyond);
    position.z = clamp(position.z, -beyond, site.depth + beyond);
    position.y = clamp(position.y, site.heightAt(position.x, position.z) + site.eye, 4 * beyond);
    attitude.x = clamp(attitude.x, -1.5, 1.2);
    quaternion.setFromEuler(attitude);
  }

  close(): void {
    this.closed.abort();
  }

  /** Comes to rest at one place, facing another. */
  protected place(at: Vector3, facing: Vector3): void {
    this.camera.position.copy(at);
    this.camera.lookAt(facing);
    this.attitude.setFromQuaternion(this.camera.quaternion);
    this.speed = 0;
  }

  /** The left button speeds up, the right slows down, and the middle one stops. */
  protected throttle(seconds: number, ahead: number, most: number): void {
    const push = ahead + Math.sign(this.buttons & left) - Math.sign(this.buttons & right);
    const speed = clamp(this.speed + push * most * seconds * 0.5, -most / 2, most);
    // Slowing down ends at rest, rather than passing through it.
    this.speed = this.buttons & middle || speed * this.speed < 0 || (!push && Math.abs(speed) < most / 8) ? 0 : speed;
  }

  /** The pointer steers only while moving, so that it is free to pick things otherwise. */
  protected get helm(): Vector2 {
    const past = (n: number) => Math.sign(n) * Math.max(Math.abs(n) - 0.1, 0);
    return this.speed ? new Vector2(past(this.pointer.x), past(this.pointer.y)) : new Vector2();
  }

  /** The way that it faces, along the ground. */
  protected get level(): Vector3 {
    return new Vector3(-Math.sin(this.attitude.y), 0, -Math.cos(this.attitude.y));
  }
}

class Flight extends Vehicle {
  private yaws = true;

  home(): void {
    const { width, depth } = this.site;
    this.place(new Vector3(0.05 * width, 0.3 * depth, 1.1 * depth), new Vector3(width / 2, 0, 0.55 * depth));
  }

  option(key: "a" | "q"): string {
    this.yaws = key === "q";
    return this.yaws ? "Banking turns the camera" : "Banking does not turn the camera";
  }

  protected move(seconds: number, stick: Stick): void {
    const { attitude, camera, helm } = this;
    this.throttle(seconds, stick.ahead, 16 * this.site.eye);
    attitude.x += 0.7 * seconds * (helm.y + stick.up);
    attitude.z += (-0.6 * (helm.x + stick.right) - attitude.z) * ease(seconds, 4);
    if (this.yaws) attitude.y += 1.8 * seconds * attitude.z;
    camera.translateZ(-this.speed * seconds);
  }
}

class Drive extends Vehicle {
  private pointerSetsSpeed = false;

  home(): void {
    const { entrance, landmark, eye } = this.site;
    this.place(entrance.clone().setY(entrance.y + eye), landmark.clone().setY(entrance.y + eye));
  }

  option(key: "a" | "q"): string {
    this.pointerSetsSpeed = key === "q";
    return this.pointerSetsSpeed ? "The pointer's height sets the speed" : "The mouse buttons set the speed";
  }

  protected move(seconds: number, stick: Stick): void {
    const { attitude, site } = this;
    const { position } = this.camera;
    const most = 7 * site.eye;
    if (this.pointerSetsSpeed) this.speed = most * this.pointer.y;
    else this.throttle(seconds, stick.ahead, most);
    attitude.x += 0.7 * seconds * stick.up;
    attitude.y -= 1.4 * seconds * (this.helm.x + stick.right);

    // Each way is tried by itself, so that it slides along a wall.
    const { x, z } = this.level.multiplyScalar(this.speed * seconds);
    const clearance = 2;
    if (site.isOpen(position.x + x + Math.sign(x) * clearance, position.z)) position.x += x;
    if (site.isOpen(position.x, position.z + z + Math.sign(z) * clearance)) position.z += z;
    position.y = site.heightAt(position.x, position.z) + site.eye;
  }
}

/** Stays level, and drifts to a stop. */
class Saucer extends Vehicle {
  private climb = 0;

  home(): void {
    const { entrance, landmark, eye } = this.site;
    const behind = entrance
      .clone()
      .sub(landmark)
      .setLength(8 * eye);
    this.place(behind.add(entrance).setY(entrance.y + 11 * eye), entrance.clone().lerp(landmark, 0.3));
  }

  protected override wheel(notches: number): void {
    this.speed += 5 * notches * this.site.eye;
  }

  protected override drag({ x, y }: Vector2): void {
    const { attitude, camera, site } = this;
    if (this.buttons & left) {
      attitude.set(attitude.x - 0.5 * y, attitude.y + 0.8 * x, 0);
    } else {
      camera.translateX(-12 * site.eye * x);
      camera.position.y -= 12 * site.eye * y;
    }
  }

  protected move(seconds: number, stick: Stick): void {
    const { eye } = this.site;
    this.speed += (14 * eye * stick.ahead - this.speed) * ease(seconds, 2.5);
    this.climb += (8 * eye * stick.up - this.climb) * ease(seconds, 4);
    this.attitude.y -= 1.2 * seconds * stick.right;
    this.camera.position.addScaledVector(this.level, this.speed * seconds).y += this.climb * seconds;
  }
}

export const flight: MakeRig = (site, canvas) => new Flight(site, canvas);
export const drive: MakeRig = (site, canvas) => new Drive(site, canvas);
export const ufo: MakeRig = (site, canvas) => new Saucer(site, canvas);
