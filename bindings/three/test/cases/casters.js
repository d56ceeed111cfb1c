import * as THREE from "three";
import { add, assert, cube, expectShadows, makeYard, picture, sheet, white } from "../kit.js";

const at = (x, y, z) => new THREE.Matrix4().makeTranslation(x, y, z);

/** An upright bar, whose top half follows a second bone. */
function makeArm(scene) {
  const geometry = new THREE.BoxGeometry(0.8, 3, 0.8, 1, 4, 1).translate(0, 1.5, 0);
  const heights = Array.from({ length: geometry.attributes.position.count }, (_, i) =>
    THREE.MathUtils.smoothstep(geometry.attributes.position.getY(i), 0.5, 2.5),
  );
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint8BufferAttribute(
      heights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      heights.flatMap((w) => [1 - w, w, 0, 0]),
      4,
    ),
  );
  const arm = add(scene, new THREE.SkinnedMesh(geometry, white()), -1, 0.2, 0.5);
  const [root, elbow] = [new THREE.Bone(), new THREE.Bone()];
  elbow.position.y = 1.5;
  arm.add(root.add(elbow)).updateMatrixWorld();
  arm.bind(new THREE.Skeleton([root, elbow]));
  arm.receiveShadow = false;
  return { arm, elbow };
}

function addMorph(mesh, x, y, z) {
  const moved = mesh.geometry.clone().translate(x, y, z).attributes.position;
  mesh.geometry.morphAttributes.position = [moved];
  mesh.updateMorphTargets();
}

/** Opaque but for its first quarter in u and v, so that any flip shows. */
function makeCornerless() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, 64, 64);
  pen.clearRect(0, 32, 32, 32);
  return new THREE.CanvasTexture(canvas);
}

export default {
  async "a box shades a floor that does not cast"() {
    const yard = await makeYard();
    expectShadows(yard);
  },

  async "a vast floor that casts does not shade itself under a low camera"() {
    const yard = await makeYard();
    Object.assign(yard.floor, { geometry: sheet(8000), castShadow: true });
    yard.floor.position.set(2, 0, -1880);
    yard.box.visible = false;
    yard.camera.position.set(0, 1.7, 2);
    yard.camera.lookAt(-1, 0, -16);
    expectShadows(yard, { dark: 0 });
  },

  async "castShadow, receiveShadow and visible are followed"() {
    const yard = await makeYard();
    const group = add(yard.scene, new THREE.Group());
    group.add(yard.box);
    for (const [object, flag] of [
      [yard.box, "castShadow"],
      [yard.floor, "receiveShadow"],
      [group, "visible"],
      [yard.light, "castShadow"],
    ]) {
      object[flag] = false;
      expectShadows(yard, { dark: 0 });
      object[flag] = true;
      expectShadows(yard);
    }
  },

  async "things are added, moved, removed and disposed"() {
    const yard = await makeYard();
    expectShadows(yard);
    const other = add(yard.scene, new THREE.Mesh(yard.box.geometry, white()), 1, 1, 2);
    expectShadows(yard);
    other.position.x = -3;
    other.scale.set(-1, 1, 0.5);
    yard.light.position.z = 3;
    expectShadows(yard);
    yard.box.removeFromParent();
    yard.box.geometry.dispose();
    expectShadows(yard);
    other.geometry = new THREE.ConeGeometry(2, 2, 4).toNonIndexed();
    other.geometry.computeVertexNormals();
    expectShadows(yard);
  },

  async "vertices that are written to or morphed"() {
    const yard = await makeYard();
    expectShadows(yard);
    yard.box.geometry.translate(0, 0, 2);
    expectShadows(yard);
    yard.box.geometry = cube();
    addMorph(yard.box, 1, 0, -2);
    for (const influence of [0, 1]) {
      yard.box.morphTargetInfluences[0] = influence;
      expectShadows(yard);
    }
  },

  async "an InstancedMesh"() {
    const yard = await makeYard();
    const boxes = add(yard.scene, new THREE.InstancedMesh(cube(1), white(), 3), 0, 1, 0);
    boxes.frustumCulled = false;
    [at(2, 0, 0), at(0, 0, 2), at(-3, 0, 2)].forEach((matrix, i) => boxes.setMatrixAt(i, matrix));
    expectShadows(yard);
    boxes.setMatrixAt(0, at(1, 1, -3));
    boxes.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
    boxes.instanceMatrix.needsUpdate = true;
    expectShadows(yard);
    boxes.count = 1;
    expectShadows(yard);
    boxes.rotation.y = 2;
    expectShadows(yard);
  },

  async "a SkinnedMesh, with a morph too"() {
    const yard = await makeYard();
    yard.box.visible = false;
    const { arm, elbow } = makeArm(yard.scene);
    elbow.rotation.x = -0.6;
    expectShadows(yard);
    elbow.rotation.x = 1.2;
    expectShadows(yard);
    arm.position.z = -1;
    arm.scale.setScalar(1.3);
    expectShadows(yard);
    arm.geometry = arm.geometry.clone();
    addMorph(arm, 1, 0, 0);
    arm.morphTargetInfluences[0] = 1;
    expectShadows(yard);
  },

  async "alphaTest cuts holes in shadows, and lets what is behind receive"() {
    const yard = await makeYard();
    const map = makeCornerless();
    yard.box.geometry = sheet(4);
    yard.box.material = white({ map, alphaTest: 0.5, side: THREE.DoubleSide });
    yard.box.userData.isHole = ({ x, y }) => x < 0.5 && y < 0.5;
    expectShadows(yard);
    Object.assign(map, { wrapS: THREE.RepeatWrapping, flipY: false, needsUpdate: true });
    map.repeat.x = 2;
    yard.box.userData.isHole = ({ x, y }) => (2 * x) % 1 < 0.5 && y > 0.5;
    expectShadows(yard);
    const alphaMap = new THREE.DataTexture(new Uint8Array([9, 0, 9, 255, 0, 255, 0, 0]), 2, 1);
    alphaMap.needsUpdate = true;
    Object.assign(yard.box.material, { map: null, alphaMap, needsUpdate: true });
    yard.box.userData.isHole = ({ x }) => x < 0.5;
    expectShadows(yard);
  },

  async "groups and draw ranges"() {
    const yard = await makeYard();
    const geometry = new THREE.PlaneGeometry(6, 2, 3, 1).rotateX(-Math.PI / 2);
    const materials = [0, 1, 2].map(() => white({ side: THREE.DoubleSide }));
    materials.forEach((_, i) => geometry.addGroup(6 * i, 6, i));
    Object.assign(yard.box, { geometry, material: materials });
    materials[1].visible = false;
    yard.box.userData.isHole = ({ x }) => x > 1 / 3 && x < 2 / 3;
    expectShadows(yard);
    geometry.setDrawRange(3, 12);
    expectShadows(yard);
  },

  async "a BatchedMesh"() {
    const yard = await makeYard();
    const batch = add(yard.scene, new THREE.BatchedMesh(4, 100, 200, white()), 0, 1, 0);
    const shapes = [cube(1), cube(1.6)].map((geometry) => batch.addGeometry(geometry));
    const ids = [0, 1, 1].map((shape) => batch.addInstance(shapes[shape]));
    [at(2, 0, 0), at(0, 0, 2), at(-3, 0, 2)].forEach((matrix, i) =>
      batch.setMatrixAt(ids[i], matrix),
    );
    expectShadows(yard);
    batch.setVisibleAt(ids[1], false);
    batch.deleteInstance(ids[2]);
    batch.setGeometryIdAt(ids[0], shapes[1]);
    expectShadows(yard);
  },

  async "memory does not grow as meshes come and go"() {
    const yard = await makeYard();
    const churn = () => {
      for (let i = 0; i < 8; i++) {
        yard.box.geometry.dispose();
        yard.box.geometry = new THREE.SphereGeometry(1, 48, 24);
        picture(yard);
      }
      return yard.shadows.gpuBytes;
    };
    const [first, second] = [churn(), churn()];
    assert(first > 0 && second <= first, `gnomon held ${first} bytes, and then ${second}`);
  },
};
