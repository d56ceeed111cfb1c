import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

/** @param {File} file @param {THREE.WebGLRenderer} renderer */
export async function loadGlb(file, renderer) {
  if ((await file.slice(0, 4).text()) !== "glTF") throw new Error("It is not a GLB file.");
  const [draco, ktx2] = [new DRACOLoader(), new KTX2Loader().detectSupport(renderer)];
  const loader = new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2);
  try {
    const gltf = await loader
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(await file.arrayBuffer(), "");
    if (!gltf.scene?.getObjectByProperty("isMesh", true)) throw new Error("It has no mesh.");
    return gltf;
  } finally {
    draco.dispose();
    ktx2.dispose();
  }
}

/** @param {THREE.Object3D} model */
export function dispose(model) {
  model.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat()) {
      for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
      material.dispose();
    }
  });
}
