// The model that is shown until another is dropped: thin things and large ones, near and far.
import * as THREE from "three";

/** @param {THREE.ColorRepresentation} color */
const paint = (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.8 });

/**
 * @param {THREE.BufferGeometry} geometry @param {THREE.Material} material @param {number} count
 * @param {(i: number, copy: THREE.Object3D) => unknown} place
 */
function repeat(geometry, material, count, place) {
  const mesh = new THREE.InstancedMesh(geometry, material, count);
  for (let i = 0; i < count; i++) {
    const copy = new THREE.Object3D();
    place(i, copy);
    copy.updateMatrix();
    mesh.setMatrixAt(i, copy.matrix);
  }
  return mesh;
}

function makePergola() {
  const wood = paint(0xb5835a);
  return [
    repeat(new THREE.BoxGeometry(0.16, 2.8, 0.16), wood, 8, (i, { position }) =>
      position.set(i % 2 ? -1.8 : -4.2, 1.4, 2.4 * (i >> 1) - 4.6),
    ),
    repeat(new THREE.BoxGeometry(0.1, 0.18, 8), wood, 2, (i, { position }) =>
      position.set(i ? -1.8 : -4.2, 2.85, -1),
    ),
    repeat(new THREE.BoxGeometry(3.2, 0.06, 0.06), wood, 30, (i, { position }) =>
      position.set(-3, 2.97, 0.26 * i - 4.8),
    ),
  ];
}

function makeRailing() {
  const [iron, radius, bars] = [paint(0x30363d), 9, 280];
  const rail = new THREE.TorusGeometry(radius, 0.025, 6, 96).rotateX(Math.PI / 2);
  return [
    repeat(new THREE.CylinderGeometry(0.012, 0.012, 1.3, 6), iron, bars, (i, { position }) =>
      position.setFromCylindricalCoords(radius, (2 * Math.PI * i) / bars, 0.65),
    ),
    repeat(rail, iron, 2, (i, { position }) => position.setY(0.2 + i)),
  ];
}

function makeArmillary() {
  const brass = paint(0xd9a441);
  const foot = new THREE.CylinderGeometry(0.16, 0.34, 0.8, 32).translate(0, 0.4, 0);
  const rod = new THREE.CylinderGeometry(0.01, 0.01, 2.1, 8).rotateZ(0.7).translate(0, 1.55, 0);
  const knot = new THREE.TorusKnotGeometry(0.4, 0.11, 128, 16).translate(-1, 0.72, 1.6);
  return [
    new THREE.Mesh(foot, paint(0xd8d2c4)),
    new THREE.Mesh(rod, brass),
    new THREE.Mesh(knot, paint(0x3f8fa8)),
    repeat(new THREE.TorusGeometry(0.75, 0.016, 8, 64), brass, 5, (i, { position, rotation }) => {
      position.setY(1.55);
      rotation.set(0, (Math.PI * i) / 5, 0.7, "ZYX");
    }),
  ];
}

export function makeGarden() {
  return new THREE.Group().add(...makePergola(), ...makeRailing(), ...makeArmillary());
}

/** Blue above and brown below, for metals to reflect. */
export function makeSky() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 32 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#8799b4";
  pen.fillRect(0, 0, 64, 16);
  pen.fillStyle = "#928a7c";
  pen.fillRect(0, 16, 64, 16);
  const sky = new THREE.CanvasTexture(canvas, THREE.EquirectangularReflectionMapping);
  sky.colorSpace = THREE.SRGBColorSpace;
  return sky;
}
