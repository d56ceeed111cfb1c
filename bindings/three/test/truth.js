// What a picture's shadows should be, by three.js's Raycaster, which shares nothing with gnomon.
import { DoubleSide, Raycaster, Vector2, Vector3 } from "three";

const LIFT = 1e-3;

function meshesOf(scene, accepts) {
  const meshes = [];
  scene.traverseVisible((object) => object.isMesh && accepts(object) && meshes.push(object));
  for (const mesh of meshes) mesh.computeBoundingSphere?.();
  return meshes;
}

/** A test gives a cut-out `userData.isHole`. */
function firstHit(raycaster, meshes) {
  const hits = raycaster.intersectObjects(meshes, false);
  return hits.find(({ object, uv, point }) => !object.userData.isHole?.(uv, point));
}

function isLit(point, light, casters) {
  const way = light.getWorldPosition(new Vector3());
  const isLamp = light.isPointLight || light.isSpotLight;
  way.sub(isLamp ? point : (light.target?.getWorldPosition(new Vector3()) ?? new Vector3()));
  const far = isLamp ? way.length() : Infinity;
  const raycaster = new Raycaster(point, way.normalize(), LIFT, far);
  raycaster.layers.enableAll();
  return !firstHit(raycaster, casters);
}

/** For each pixel, bottom row first: 1 or 0, or NaN where nothing is seen. */
export function trace({
  scene,
  camera,
  light,
  width,
  height,
  sees = () => true,
  casts = () => true,
}) {
  const seen = meshesOf(scene, sees);
  const casters = meshesOf(scene, (mesh) => mesh.castShadow && casts(mesh));
  const raycaster = new Raycaster();
  raycaster.layers.mask = camera.layers.mask;
  const hits = Array.from({ length: width * height }, (_, i) => {
    const place = new Vector2(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height);
    raycaster.setFromCamera(place.multiplyScalar(2).subScalar(1), camera);
    return firstHit(raycaster, seen);
  });
  return fromBothSides(casters, () =>
    Float32Array.from(hits, (hit) => {
      if (!hit) return NaN;
      return Number(
        !hit.object.receiveShadow || !light.castShadow || isLit(hit.point, light, casters),
      );
    }),
  );
}

function fromBothSides(meshes, work) {
  const sides = new Map(meshes.flatMap((mesh) => mesh.material).map((m) => [m, m.side]));
  for (const material of sides.keys()) material.side = DoubleSide;
  const result = work();
  for (const [material, side] of sides) material.side = side;
  return result;
}

/** A blot lies over a quarter outside all that the truth has within `reach` pixels. */
export function compare(measured, truth, width, reach = 1) {
  const counts = { counted: 0, dark: 0, blots: [] };
  measured.forEach((value, i) => {
    if (Number.isNaN(value) || Number.isNaN(truth[i])) return;
    let [least, most] = [1, 0];
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const near = truth[i + y * width + x];
        if (near < least) least = near;
        if (near > most) most = near;
      }
    }
    counts.counted++;
    counts.dark += most === 0;
    if (value < least - 0.25 || value > most + 0.25)
      counts.blots.push(`${value.toFixed(2)} at ${i % width},${Math.floor(i / width)}`);
  });
  return counts;
}
