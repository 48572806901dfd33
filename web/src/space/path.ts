import { MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from "three";

interface Pose {
  time: number;
  position: Vector3;
  quaternion: Quaternion;
  fov: number;
}

const mostPoses = 100_000; // nearly an hour
const leastGap = 1 / 30; // s

/** Where a camera went. As text it has a line for each pose: seconds, position, quaternion and field of view. */
export class CameraPath {
  private readonly poses: Pose[] = [];

  /** Throws if the text is not a path. */
  static parse(text: string): CameraPath {
    const path = new CameraPath();
    for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
      if (!line.trim()) continue;
      const numbers = line.trim().split(/\s+/).map(Number);
      const [time = 0, fov = 0] = [numbers[0], numbers[8]];
      if (numbers.length !== 9 || !numbers.every(Number.isFinite) || fov <= 0 || fov >= 180) {
        throw new Error(`line ${i + 1} must have nine numbers: seconds, x y z, a quaternion and the field of view`);
      }
      if (time < path.length) throw new Error(`line ${i + 1} goes back in time`);
      if (path.poses.length === mostPoses) throw new Error(`it has more than ${mostPoses} lines`);
      const [position, quaternion] = [new Vector3().fromArray(numbers, 1), new Quaternion().fromArray(numbers, 4)];
      path.poses.push({ time, position, quaternion: quaternion.normalize(), fov });
    }
    if (path.poses.length === 0) throw new Error("it is empty");
    return path;
  }

  /** In seconds. */
  get length(): number {
    return this.poses.at(-1)?.time ?? 0;
  }

  add(time: number, { position, quaternion, fov }: PerspectiveCamera): void {
    if (this.poses.length === mostPoses || (this.poses.length > 0 && time < this.length + leastGap)) return;
    this.poses.push({ time, position: position.clone(), quaternion: quaternion.clone(), fov });
  }

  /** Puts a camera where it was, starting again after the end. */
  place(elapsed: number, camera: PerspectiveCamera): void {
    const time = elapsed % (this.length || 1);
    const next = this.poses.findIndex((pose) => pose.time > time);
    const to = this.poses.at(next);
    const from = this.poses[next - 1] ?? to;
    if (!from || !to) return;
    const share = MathUtils.inverseLerp(from.time, to.time, time);
    camera.position.lerpVectors(from.position, to.position, share);
    camera.quaternion.slerpQuaternions(from.quaternion, to.quaternion, share);
    camera.fov = MathUtils.lerp(from.fov, to.fov, share);
  }

  toString(): string {
    const line = (p: Pose) => [p.time, ...p.position, ...p.quaternion, p.fov].map((n) => n.toFixed(5)).join(" ");
    return this.poses.map((pose) => `${line(pose)}\n`).join("");
  }
}
