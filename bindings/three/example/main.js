// One scene, drawn twice: with three.js's shadows, and with gnomon's.
import { addShadows } from "gnomon-three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { makeGarden, makeSky } from "./garden.js";
import { dispose, loadGlb } from "./models.js";
import { makeDraggable } from "./seam.js";
import { Side } from "./side.js";

const MAP_SIZE = 2048;
const DEGREES_A_SECOND = 6;
const FRAMES_AFTER_A_CHANGE = 3; // The first may compile shaders, which is no frame's time.

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));
const [own, gnomon] = ["own", "gnomon"].map(
  (id) => new Side(/** @type {HTMLCanvasElement} */ (element(id)), element(`${id}-time`)),
);

// This is all that gnomon needs.
const shadows = await addShadows(gnomon.renderer);

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(45);
const controls = new OrbitControls(camera, own.renderer.domElement);
const sun = new THREE.DirectionalLight(0xfff3e0, 3.2);
const floor = new THREE.Mesh(
  new THREE.CircleGeometry(1, 64).rotateX(-Math.PI / 2),
  new THREE.MeshStandardMaterial({ color: 0xcfc8b8 }),
);
sun.castShadow = floor.receiveShadow = true;
scene.background = new THREE.Color(0xb9d0e6);
scene.environment = makeSky();
scene.add(sun, sun.target, floor);

const bounds = new THREE.Sphere();
const timer = new THREE.Timer();
let mixer = new THREE.AnimationMixer(new THREE.Group());
let framesToDraw = 0;
const redraw = () => (framesToDraw = FRAMES_AFTER_A_CHANGE);

/** And this is what three.js's shadows need: a map that is fitted to the model, and biases. */
function tuneOwnShadows() {
  const { radius } = bounds;
  const reach = { left: -radius, right: radius, bottom: -radius, top: radius };
  Object.assign(sun.shadow.camera, reach, {
    near: radius,
    far: 8 * radius,
  }).updateProjectionMatrix();
  sun.shadow.mapSize.setScalar(MAP_SIZE);
  const texel = (2 * radius) / MAP_SIZE;
  sun.shadow.normalBias = texel;
  sun.shadow.bias = (-3 * texel) / (sun.shadow.camera.far - sun.shadow.camera.near);
}

/** @param {THREE.Object3D} model @param {THREE.AnimationClip} [clip] */
function show(model, clip) {
  const old = /** @type {THREE.Object3D} */ (mixer.getRoot());
  dispose(old.removeFromParent());
  model.traverse((object) => {
    if (object instanceof THREE.Mesh) object.castShadow = object.receiveShadow = true;
    if (object instanceof THREE.Light) object.visible = false;
  });
  mixer = new THREE.AnimationMixer(model);
  if (clip) mixer.clipAction(clip).play();
  mixer.update(0);
  scene.add(model).updateMatrixWorld();

  const box = new THREE.Box3().setFromObject(model, true);
  const { center, radius } = box.getBoundingSphere(bounds);
  floor.position.copy(center).setY(box.min.y - 3e-3 * radius);
  floor.scale.setScalar(4 * radius);
  controls.target.copy(center);
  camera.position.set(-1.2, 1.1, 2).multiplyScalar(radius).add(center);
  Object.assign(camera, { near: radius / 100, far: radius * 30 });
  tuneOwnShadows();
  redraw();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  element("status").textContent = `Loading ${file.name}`;
  try {
    const gltf = await loadGlb(file, gnomon.renderer);
    show(gltf.scene, gltf.animations[0]);
    element("status").textContent = file.name;
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    element("status").textContent = `Cannot show ${file.name}. ${reason}`;
  }
}

function placeSun() {
  const [bearing, height] = ["bearing", "height"].map((id) =>
    THREE.MathUtils.degToRad(input(id).valueAsNumber),
  );
  sun.target.position.copy(bounds.center);
  sun.position
    .setFromSphericalCoords(2 * bounds.radius, Math.PI / 2 - height, bearing)
    .add(bounds.center);
  shadows.setLight(sun, { angle: input("softness").valueAsNumber });
  sun.shadow.radius = 1 + 2 * input("softness").valueAsNumber;
}

function draw() {
  const seconds = timer.update().getDelta();
  if (input("moving").checked) {
    input("bearing").valueAsNumber =
      (input("bearing").valueAsNumber + DEGREES_A_SECOND * seconds) % 360;
    mixer.update(seconds);
  } else if (framesToDraw <= 0) return;
  placeSun();
  controls.update();
  camera.updateProjectionMatrix();
  for (const side of [own, gnomon]) side.draw(scene, camera);
  document.body.ariaBusy = String(--framesToDraw > 0);
}

function resize() {
  const { clientWidth, clientHeight } = own.renderer.domElement;
  camera.aspect = clientWidth / Math.max(clientHeight, 1);
  for (const { renderer } of [own, gnomon])
    renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
  redraw();
}

makeDraggable(element("seam"));
new ResizeObserver(resize).observe(own.renderer.domElement);
controls.addEventListener("change", redraw);
addEventListener("input", redraw);
addEventListener("webglcontextrestored", redraw, { capture: true });
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
input("file").addEventListener("change", () => open(input("file").files?.[0]));
input("moving").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;

show(makeGarden());
camera.position.set(1.2, 4.4, 7.2);
controls.target.set(0, 0.3, 0.6);
resize();
own.renderer.setAnimationLoop(draw);
