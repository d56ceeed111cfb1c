// A case as a three.js scene, in plain white, with three.js's shadows set as well as they can be.
import * as THREE from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";

/** @import { Case } from "./cases.js" */

const MAP_SIZE = 2048;
const CREASE = THREE.MathUtils.degToRad(30);
const CUBE_SIZE = 1024;

/** @param {Case} shot @param {THREE.Sphere} bounds @param {boolean} hasCascades */
function makeSun({ numbers, camera }, { center, radius }, hasCascades) {
  const toLight = new THREE.Vector3().fromArray(numbers).normalize().negate();
  const sun = hasCascades
    ? new SunLight(0xffffff, Math.PI)
    : new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.copy(toLight).multiplyScalar(2 * radius);
  sun.shadow.mapSize.setScalar(MAP_SIZE);
  if (sun instanceof THREE.DirectionalLight) {
    sun.position.add(center);
    sun.target.position.copy(center);
    const reach = { left: -radius, right: radius, bottom: -radius, top: radius };
    Object.assign(sun.shadow.camera, reach, { near: radius, far: 3 * radius });
  } else {
    sun.shadow.camera.far = Math.min(camera.far, 2 * radius);
  }
  return sun;
}

/** @param {Case} shot @param {THREE.Sphere} bounds */
function makeLamp({ light, numbers }, { radius }) {
  const lamp =
    light === "spot"
      ? new THREE.SpotLight(0xffffff, Math.PI, 0, THREE.MathUtils.degToRad(numbers[6] / 2), 0, 0)
      : new THREE.PointLight(0xffffff, Math.PI, 0, 0);
  lamp.position.fromArray(numbers);
  if (lamp instanceof THREE.SpotLight)
    lamp.target.position.fromArray(numbers, 3).add(lamp.position);
  lamp.shadow.mapSize.setScalar(light === "spot" ? MAP_SIZE : CUBE_SIZE);
  Object.assign(lamp.shadow.camera, { near: 0.1, far: 2 * radius });
  return lamp;
}

/** @param {Case} shot @param {number} aspect @param {boolean} hasCascades */
export async function makeStage(shot, aspect, hasCascades) {
  const model = (await new GLTFLoader().loadAsync(`/${shot.scene}.glb`)).scene;
  const material = new THREE.MeshLambertMaterial({ side: THREE.DoubleSide });
  const shaded = new Map();
  model.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    // The files have no normals, without which normalBias does nothing.
    if (!shaded.has(object.geometry))
      shaded.set(object.geometry, toCreasedNormals(object.geometry, CREASE));
    object.geometry = shaded.get(object.geometry);
    object.material = material;
    object.castShadow = object.receiveShadow = true;
  });
  const bounds = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const light = shot.light === "sun" ? makeSun(shot, bounds, hasCascades) : makeLamp(shot, bounds);
  const scene = new THREE.Scene().add(model, light);
  if ("target" in light) scene.add(light.target);

  const { eye, target, fov, near, far } = shot.camera;
  const camera = new THREE.PerspectiveCamera(fov, aspect, near, far);
  camera.position.fromArray(eye);
  camera.lookAt(new THREE.Vector3().fromArray(target));
  return { scene, camera, light, material, radius: bounds.radius };
}
