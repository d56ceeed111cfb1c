import { addShadows } from "gnomon-three";
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { ClearMaskPass, MaskPass } from "three/addons/postprocessing/MaskPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { add, assert, assertEqual, cube, expectShadows, makeRig, makeYard, nextFrame, picture, white } from "../kit.js";

const event = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

function expectSame(a, b) {
  const wrong = a.pixels.filter((value, i) => Math.abs(value - b.pixels[i]) > 1).length;
  assert(wrong === 0 && new Set(a.pixels).size > 2, `${wrong} values differ`);
}

/** Things that lean on state which gnomon changes: samplers, uploads, blending and uniform blocks. */
function addFussyThings(scene) {
  const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 90]), 1, 2);
  Object.assign(map, { magFilter: THREE.LinearFilter, flipY: true, premultiplyAlpha: true, needsUpdate: true });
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
      for (const [width, ratio] of [[152, 1], [64, 1.5]]) {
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

    assert((await addShadows(renderer)) === yard.shadows, "It was added twice");
    yard.shadows.dispose();
    assertEqual(yard.shadows.gpuBytes, 0);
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
      for (const [yard, x] of [[left, 0], [right, 128], [left, 0], [right, 128]]) {
        renderer.setViewport(x, 0, 128, 96);
        renderer.setScissor(x, 0, 128, 96);
        expectShadows(yard);
      }
    } finally {
      renderer.setScissorTest(false);
      renderer.setSize(128, 96);
    }
  },

  async "an EffectComposer, with a MaskPass"() {
    const yard = await makeYard();
    const composer = new EffectComposer(yard.renderer, new THREE.WebGLRenderTarget(128, 96, { stencilBuffer: true }));
    const stencil = new THREE.Scene().add(new THREE.Mesh(cube(4.5)));
    const blue = Object.assign(new THREE.Scene(), { background: new THREE.Color(0x0000ff) });
    const inside = Object.assign(new RenderPass(yard.scene, yard.camera), { clear: false, clearDepth: true });
    for (const pass of [new RenderPass(blue, yard.camera), new MaskPass(stencil, yard.camera), inside, new ClearMaskPass(), new OutputPass()])
      composer.addPass(pass);
    const composed = { ...yard, draw: () => composer.render() };
    expectShadows(composed);
    assertEqual([...picture(composed).pixels.slice(0, 3)], [0, 0, 255]);
  },

  async "a mirror has its own shadows, and leaves the scene's right"() {
    for (const transparent of [false, true]) {
      const yard = await makeYard();
      const mirror = new Reflector(new THREE.PlaneGeometry(40, 40), { textureWidth: 128, textureHeight: 96, color: 0xbcbcbc, multisample: 0 });
      yard.floor.material = white({ transparent });
      yard.floor.renderOrder = 1;
      yard.scene.add(mirror.translateZ(-2));
      yard.light.position.set(-5, 6, 0);
      // What the mirror shows is a second box, with its shadow.
      const image = add(yard.scene, new THREE.Mesh(cube(), white()), -1, 1.5, -4);
      const draw = () => {
        image.visible = false;
        yard.renderer.render(yard.scene, yard.camera);
        image.visible = true;
      };
      expectShadows({ ...yard, draw }, { sees: (mesh) => mesh !== mirror, reach: 2, dark: 100 });
    }
  },

  async "a CubeCamera does not take a view for each face"() {
    const yard = await makeYard();
    const probe = new THREE.CubeCamera(0.1, 100, new THREE.WebGLCubeRenderTarget(32));
    probe.position.set(2, 1, 2);
    for (let frame = 0; frame < 3; frame++) {
      probe.update(yard.renderer, yard.scene);
      expectShadows(yard);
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

  async "reversed and logarithmic depth, and a half-float output"() {
    for (const parameters of [{ reversedDepthBuffer: true }, { logarithmicDepthBuffer: true }, { outputBufferType: THREE.HalfFloatType }]) {
      const yard = await makeYard(await makeRig(parameters));
      assertEqual(yard.renderer.state.buffers.depth.getReversed(), "reversedDepthBuffer" in parameters);
      expectShadows(yard);
      yard.floor.material.transparent = true;
      expectShadows(yard);
      yard.renderer.forceContextLoss();
    }
  },
};
