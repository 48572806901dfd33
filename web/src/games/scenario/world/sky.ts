// The sky, the haze and the light.

import {
  BackSide,
  Color,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  Mesh,
  PointLight,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { Triple } from "../../../space/shapes";
import type { Viewport } from "../../../space/viewport";
import { finishes } from "./kit";
import { mottle } from "./textures";

interface Weather {
  zenith: string;
  haze: string;
  cloud: string;
  /** Of the sky by cloud, from 0 to 1. */
  cover: number;
  thickness: number;
  sun: [colour: string, power: number, towards: Triple];
  fill: [sky: string, ground: string, power: number];
  /** How much lamps count for. */
  dark: number;
}

// biome-ignore format: a table
const weathers: Record<string, Weather> & { day: Weather } = {
  day: { zenith: "#3f83d6", haze: "#c6dbee", cloud: "#ffffff", cover: 0.42, thickness: 0.0022, sun: ["#fff1da", 2.3, [-0.5, 0.72, 0.52]], fill: ["#d9e6ff", "#cfc4b0", 1.85], dark: 0 },
  overcast: { zenith: "#8994a1", haze: "#cdd2d6", cloud: "#dde0e3", cover: 0.62, thickness: 0.004, sun: ["#ffffff", 0.95, [-0.35, 0.85, 0.42]], fill: ["#eef2f8", "#cbc8c0", 2.3], dark: 0 },
  dusk: { zenith: "#2c3f78", haze: "#e3a883", cloud: "#e58f78", cover: 0.42, thickness: 0.003, sun: ["#ffb070", 2.5, [-0.62, 0.24, 0.75]], fill: ["#c0c2e6", "#8a736a", 1.85], dark: 0.45 },
  night: { zenith: "#040814", haze: "#17213a", cloud: "#212b45", cover: 0.35, thickness: 0.005, sun: ["#a9c0ff", 0.5, [0.4, 0.7, 0.5]], fill: ["#8496c8", "#565a6b", 0.95], dark: 1 },
};

const fragmentShader = `
  uniform vec3 zenith, haze, cloud, glow, sun;
  uniform float cover;
  uniform sampler2D mottle;
  varying vec3 place;
  void main() {
    vec3 way = normalize(place);
    float up = max(way.y, 0.0), near = max(dot(way, sun), 0.0);
    vec3 colour = mix(zenith, haze, pow(1.0 - up, 5.0));
    colour += glow * (0.18 * pow(near, 24.0) + smoothstep(0.9993, 0.9996, near)) * smoothstep(0.0, 0.08, up);
    float density = sqrt(texture2D(mottle, 0.2 * way.xz / (up + 0.14)).r) + cover - 0.92;
    vec3 lit = cloud * (1.0 - 0.9 * max(density - 0.1, 0.0));
    gl_FragColor = vec4(mix(colour, lit, 0.9 * smoothstep(0.0, 0.16, density) * smoothstep(0.02, 0.2, up)), 1.0);
    #include <colorspace_fragment>
  }`;

const vertexShader = `
  varying vec3 place;
  void main() {
    place = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const shadowMap = 2048;

export class Sky {
  /** They go to the nearest things that shine, after dark. */
  readonly lamps = [new PointLight(), new PointLight()];
  private weather = weathers.day;
  private readonly sun = new DirectionalLight();
  private readonly fill = new HemisphereLight();
  private readonly dome = new ShaderMaterial({ vertexShader, fragmentShader, side: BackSide, depthWrite: false });

  constructor(private readonly viewport: Viewport) {
    // It is drawn after the other solids, which hide most of it.
    const dome = Object.assign(new Mesh(new SphereGeometry(10), this.dome), { frustumCulled: false, renderOrder: 1 });
    Object.assign(this.sun.shadow, { bias: -0.0004, radius: 2 }).mapSize.setScalar(shadowMap);
    viewport.scene.add(dome, this.sun, this.sun.target, this.fill, ...this.lamps);
  }

  set(light: string): void {
    this.weather = weathers[light] ?? weathers.day;
    const { zenith, haze, cloud, cover, thickness, sun, fill, dark } = this.weather;
    const colours = { zenith, haze, cloud, glow: cover > 0.5 ? "black" : sun[0] };
    const values = {
      ...Object.fromEntries(Object.entries(colours).map(([name, c]) => [name, new Color(c)])),
      cover,
      mottle: mottle(),
      sun: new Vector3(...sun[2]).normalize(),
    };
    for (const [name, value] of Object.entries(values))
      this.dome.uniforms[name] = Object.assign(this.dome.uniforms[name] ?? {}, { value });
    this.viewport.scene.fog = new FogExp2(haze, thickness);
    this.sun.color.set(sun[0]);
    this.fill.color.set(fill[0]);
    this.fill.groundColor.set(fill[1]);
    [this.sun.intensity, this.fill.intensity] = [sun[1], fill[2]];
    for (const lamp of this.lamps) lamp.visible = dark > 0;
  }

  /** Call it before each picture, since all the worlds on a page share their finishes. */
  update(): void {
    const { camera, shadows } = this.viewport;
    const { sun, weather } = this;
    const { gloss, glass, lit, pool } = finishes();
    for (const shiny of [gloss, glass, lit])
      shiny.reflectivity = shiny.userData.reflectivity * (1 - 0.92 * weather.dark);
    lit.emissive.set("#ffcf87").multiplyScalar(Math.min(1.5 * weather.dark, 0.9));
    Object.assign(pool, { opacity: 0.42 * weather.dark ** 1.5, visible: weather.dark > 0 });

    // Shadows cover what is ahead. They move by whole texels, or their edges would crawl.
    const reach = 42 + 12 * Math.floor(Math.min(camera.position.y, 100) / 10);
    const texel = (2 * reach) / shadowMap;
    const towards = new Vector3(...weather.sun[2]).normalize();
    const middle = camera
      .getWorldDirection(new Vector3())
      .multiplyScalar(0.7 * reach)
      .add(camera.position)
      .setY(0);
    const across = new Vector3(0, 1, 0).cross(towards).normalize();
    for (const axis of [across, towards.clone().cross(across)])
      middle.addScaledVector(axis, -(middle.dot(axis) % texel));
    sun.target.position.copy(middle);
    sun.position.copy(middle).addScaledVector(towards, 150);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 300,
    }).updateProjectionMatrix();
    [sun.castShadow, sun.shadow.normalBias] = [shadows, 1.2 * texel];
  }
}
