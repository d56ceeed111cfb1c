import { addShadows } from "gnomon-three";
import * as THREE from "three";
import {
  assert,
  assertEqual,
  cube,
  expectShadows,
  makeRig,
  makeYard,
  nextFrame,
  picture,
} from "../kit.js";

const event = (target, name) =>
  new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

function expectSame(a, b) {
  const wrong = a.pixels.filter((value, i) => Math.abs(value - b.pixels[i]) > 1).length;
  assert(wrong === 0 && new Set(a.pixels).size > 2, `${wrong} values differ`);
}

/** Things that lean on state which gnomon changes: samplers, uploads, blending and uniform blocks. */
function addFussyThings(scene) {
  const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 90]), 1, 2);
  Object.assign(map, {
    magFilter: THREE.LinearFilter,
    flipY: true,
    premultiplyAlpha: true,
    needsUpdate: true,
  });
  const textured = new THREE.Mesh(cube(3), new THREE.MeshBasicMaterial({ map, transparent: true }));
  const block = new THREE.UniformsGroup().setName("Paint");
  block.add(new THREE.Uniform(new THREE.Vector4(0.2, 0.4, 0.8, 1)));
  const painted = new THREE.ShaderMaterial({
    fragmentShader: "uniform Paint { vec4 paint; }; void main() { gl_FragColor = paint; }",
  });
  painted.uniformsGroups = [block];
  scene.add(textured.translateX(3), new THREE.Mesh(cube(), painted).translateZ(3));
}

export default {
  async "with no caster, the picture is three.js's own"() {
    const yard = await makeYard();
    yard.box.visible = false;
    addFussyThings(yard.scene);
    yard.shadows.enabled = false;
    const own = picture(yard);
    yard.shadows.enabled = true;
    for (const transparent of [false, true, false]) {
      yard.floor.material.transparent = transparent;
      expectSame(picture(yard), own);
    }
  },

  async "a resize, and a new pixel ratio"() {
    const yard = await makeYard();
    try {
      for (const [width, ratio] of [
        [152, 1],
        [64, 1.5],
      ]) {
        yard.renderer.setDrawingBufferSize(width, 0.75 * width, ratio);
        expectShadows(yard);
      }
    } finally {
      yard.renderer.setDrawingBufferSize(128, 96, 1);
    }
  },

  async "a lost context, and then dispose"() {
    const yard = await makeYard(await makeRig());
    const { renderer } = yard;
    expectShadows(yard);
    renderer.forceContextLoss();
    renderer.render(yard.scene, yard.camera);
    await event(renderer.domElement, "webglcontextlost");
    renderer.render(yard.scene, yard.camera);
    await nextFrame();
    renderer.forceContextRestore();
    await event(renderer.domElement, "webglcontextrestored");
    yard.box.position.z = 1;
    expectShadows(yard);

    const again = await addShadows(renderer);
    yard.shadows.dispose();
    expectShadows(yard);
    again.dispose();
    expectShadows(yard, { own: true, blots: 20 });
    assert(yard.light.shadow.map, "three.js has not taken over");
  },

  async "a split screen, with two scenes and two cameras"() {
    const [left, right] = [await makeYard(), await makeYard()];
    const { renderer } = left;
    right.box.position.set(1, 1, 1);
    right.floor.material.transparent = true;
    renderer.setSize(256, 96);
    renderer.setScissorTest(true);
    try {
      for (const [yard, x] of [
        [left, 0],
        [right, 128],
        [left, 0],
        [right, 128],
      ]) {
        renderer.setViewport(x, 0, 128, 96);
        renderer.setScissor(x, 0, 128, 96);
        expectShadows(yard);
      }
    } finally {
      renderer.setScissorTest(false);
      renderer.setSize(128, 96);
    }
  },

  async "compile makes the programs that are then drawn with"() {
    const yard = await makeYard();
    picture(yard);
    yard.floor.material = new THREE.MeshPhongMaterial({ flatShading: true });
    yard.renderer.compile(yard.scene, yard.camera);
    const { length } = yard.renderer.info.programs;
    picture(yard);
    assertEqual(yard.renderer.info.programs.length, length);
  },
};
