// The user's own models, from glTF files.

import { type AnimationAction, AnimationMixer, Box3, Group, Mesh, RepeatWrapping, Texture, Vector3 } from "three";
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Look } from "../types";
import type { Model } from "./kit";

const decoded = (uri: string) => Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (c) => c.charCodeAt(0)).buffer;

/** The loader would fetch what a file embeds from data: and blob: addresses, which the page's policy forbids. */
function embedded(parser: GLTFParser): GLTFLoaderPlugin {
  const { json } = parser;
  const buffers = new Map<number, ArrayBuffer>();
  return {
    name: "embedded",
    loadBufferView(index) {
      const { buffer, byteOffset = 0, byteLength } = json.bufferViews[index];
      const { uri } = json.buffers[buffer];
      if (!uri) return null;
      const bytes = buffers.get(buffer) ?? decoded(uri);
      buffers.set(buffer, bytes);
      return Promise.resolve(bytes.slice(byteOffset, byteOffset + byteLength));
    },
    async loadTexture(index) {
      const texture = json.textures[index]; // whose image an extension may name, as for WebP
      const [{ source }] = [texture, ...Object.values(texture.extensions ?? {})].filter((of) => "source" in of);
      const { uri, bufferView } = json.images[source];
      const bytes = uri ? decoded(uri) : await parser.getDependency("bufferView", bufferView);
      const image = await createImageBitmap(new Blob([bytes]), {
        premultiplyAlpha: "none",
        colorSpaceConversion: "none",
      });
      return Object.assign(new Texture(image), {
        flipY: false,
        wrapS: RepeatWrapping,
        wrapT: RepeatWrapping,
        needsUpdate: true,
      });
    },
  };
}

const files = new Map<string, Promise<GLTF>>();

export function fetchFile(address: string): Promise<GLTF> {
  const file = files.get(address) ?? new GLTFLoader().register(embedded).loadAsync(address);
  files.set(address, file);
  file.catch(() => files.delete(address)); // so that another page of the same visit tries again
  return file;
}

/** A glTF model faces +z. This turns it to face +x, and stretches it to stand on the origin at its size. */
export async function imported({ model, size: [l, w, h] }: Look): Promise<Model> {
  const { scene, animations } = await fetchFile(model);
  const turned = () => new Group().add(clone(scene)).rotateY(Math.PI / 2);
  const measured = turned();
  measured.updateMatrixWorld();
  const bounds = new Box3().setFromObject(measured, true);
  if (bounds.isEmpty()) throw new Error("it has nothing to draw");
  const extent = bounds.getSize(new Vector3()).max(new Vector3().setScalar(1e-6));
  const foot = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  return {
    pieces: new Map(),
    move() {
      const copy = turned();
      copy.position.sub(foot);
      copy.traverse((part) => part instanceof Mesh && Object.assign(part, { castShadow: true, receiveShadow: true }));
      const object = new Group().add(copy);
      object.scale.set(l, h, w).divide(extent);
      const mixer = new AnimationMixer(copy);
      let playing: AnimationAction | undefined;
      return {
        object,
        update({ animation, seconds, step }) {
          const clip = animations.find(({ name }) => name === animation);
          const changed = clip !== playing?.getClip();
          if (changed) {
            playing?.stop();
            playing = (clip && mixer.clipAction(clip)?.play()) ?? undefined;
          }
          if (playing) mixer.setTime(seconds);
          return changed || (playing !== undefined && step > 0);
        },
      };
    },
  };
}
