// What shines, burns or drifts.

import { AdditiveBlending, Color, Group, Sprite, SpriteMaterial, type SpriteMaterialParameters } from "three";
import { scatter, type Triple } from "../../../space/shapes";
import type { Colour, Mover } from "./kit";
import { flame, halo, puff } from "./textures";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function sprites(count: number, look: SpriteMaterialParameters) {
  const all = Array.from({ length: count }, () => new Sprite(new SpriteMaterial({ depthWrite: false, ...look })));
  const dispose = () => {
    for (const sprite of all) sprite.material.dispose();
  };
  return { all, object: new Group().add(...all), dispose };
}

export interface Lamp {
  at: Triple;
  colour: Colour;
  size: number;
  /** The animation that lights it. */
  during: string;
  /** If it flashes, in which half of each beat. */
  beat?: 0 | 1;
}

export function lamps(list: Lamp[]): Mover {
  const glows = sprites(list.length, { map: halo() });
  const cores = sprites(list.length, { map: halo(), blending: AdditiveBlending });
  const light = { colour: new Color(list[0]?.colour), power: 0, height: (list[0]?.at[1] ?? 0) + 1.2 };
  for (const [i, { at, colour, size }] of list.entries()) {
    const [glow, core] = [glows.all[i] as Sprite, cores.all[i] as Sprite];
    glow.material.color.set(colour);
    for (const sprite of [glow, core]) sprite.position.set(...at);
    glow.scale.setScalar(size);
    core.scale.setScalar(0.45 * size);
  }
  let shown: string | undefined;
  return {
    object: new Group().add(glows.object, cores.object),
    light,
    update({ animation, seconds }) {
      const half = Math.floor(seconds * 3) % 2; // well under the three flashes a second that can do harm
      const lit = list.map(({ during, beat = half }) => during === animation && (beat === half || calm.matches));
      if (lit.join() === shown) return false;
      for (const set of [glows, cores]) for (const [i, sprite] of set.all.entries()) sprite.visible = lit[i] ?? false;
      [shown, light.power] = [lit.join(), lit[0] && list[0]?.beat !== undefined ? 30 : 0];
      return true;
    },
    dispose() {
      glows.dispose();
      cores.dispose();
    },
  };
}

export function fire([l, w, h]: Triple): Mover {
  const { all, object, dispose } = sprites(16, { map: flame() });
  const fumes = smoke([l, w, 2.2 * h], "#26262a");
  fumes.object.position.y = 0.55 * h;
  for (const sprite of all) sprite.renderOrder = 1;
  const light = { colour: new Color("#ff8a30"), power: 0, height: 0.8 * h };
  return {
    object: object.add(fumes.object),
    light,
    update(doing) {
      for (const [i, sprite] of all.entries()) {
        const age = (doing.seconds * (1.1 + 0.5 * scatter(i, 1)) + scatter(i, 2)) % 1;
        const spread = 0.7 * (1 - 0.7 * age);
        sprite.position.set(
          l * spread * (scatter(i, 3) - 0.5),
          h * (0.22 + 0.55 * age),
          w * spread * (scatter(i, 4) - 0.5),
        );
        sprite.scale.set(0.32 * (l + w) * (1 - 0.6 * age), 0.72 * h * (1 - 0.45 * age), 1);
        Object.assign(sprite.material, {
          opacity: Math.min(1, 8 * age, 2.5 * (1 - age)),
          rotation: 0.25 * Math.sin(i + 5 * age),
        });
      }
      light.power = 9 * h * l * (1 + 0.1 * Math.sin(9 * doing.seconds));
      return fumes.update(doing);
    },
    dispose() {
      dispose();
      fumes.dispose?.();
    },
  };
}

export function smoke([l, w, h]: Triple, color: Colour): Mover {
  const { all, object, dispose } = sprites(12, { map: puff(), color });
  return {
    object,
    dispose,
    update({ seconds, step }) {
      for (const [i, sprite] of all.entries()) {
        const age = (seconds / (2 + 0.6 * h) + i / all.length) % 1;
        sprite.position.set(l * age * (scatter(i, 1) - 0.2), h * age, w * age * (scatter(i, 2) - 0.5));
        sprite.scale.setScalar((l + w) * (0.2 + 0.8 * age));
        Object.assign(sprite.material, {
          opacity: Math.min(6 * age, 0.9 * (1 - age)),
          rotation: i + age * (i % 2 ? 1 : -1),
        });
      }
      return step > 0;
    },
  };
}
