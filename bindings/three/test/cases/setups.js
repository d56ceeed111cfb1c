import { addShadows } from "gnomon-three";
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { ClearMaskPass, MaskPass } from "three/addons/postprocessing/MaskPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import {
  GREEN,
  RED,
  add,
  assertEqual,
  cube,
  expectShadows,
  makeRig,
  makeYard,
  picture,
  white,
} from "../kit.js";

export default {
  async "an EffectComposer, with a MaskPass"() {
    const yard = await makeYard();
    const composer = new EffectComposer(
      yard.renderer,
      new THREE.WebGLRenderTarget(128, 96, { stencilBuffer: true }),
    );
    const stencil = new THREE.Scene().add(new THREE.Mesh(cube(4.5)));
    const blue = Object.assign(new THREE.Scene(), { background: new THREE.Color(0x0000ff) });
    const inside = Object.assign(new RenderPass(yard.scene, yard.camera), {
      clear: false,
      clearDepth: true,
    });
    for (const pass of [
      new RenderPass(blue, yard.camera),
      new MaskPass(stencil, yard.camera),
      inside,
      new ClearMaskPass(),
      new OutputPass(),
    ])
      composer.addPass(pass);
    const composed = { ...yard, draw: () => composer.render() };
    expectShadows(composed);
    assertEqual([...picture(composed).pixels.slice(0, 3)], [0, 0, 255]);
  },

  async "a mirror has its own shadows, and leaves the scene's right"() {
    for (const transparent of [false, true]) {
      const yard = await makeYard();
      const mirror = new Reflector(new THREE.PlaneGeometry(40, 40), {
        textureWidth: 128,
        textureHeight: 96,
        color: 0xbcbcbc,
        multisample: 0,
      });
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

  async "another scene, with other lights, is drawn in the middle of a render"() {
    const [yard, other] = [await makeYard(), await makeYard()];
    const screen = new THREE.WebGLRenderTarget(64, 48);
    const lamp = add(yard.scene, new THREE.PointLight(0x00ff00, 3, 0, 0), 3, 6, 2);
    yard.light.color.set(0xff0000);
    other.box.position.x = 2;
    yard.floor.onBeforeRender = (renderer) => {
      renderer.setRenderTarget(screen);
      renderer.render(other.scene, other.camera);
      renderer.setRenderTarget(null);
    };
    for (const transparent of [false, true]) {
      yard.floor.material.transparent = other.floor.material.transparent = transparent;
      expectShadows(yard, { channel: RED });
      expectShadows(yard, { channel: GREEN, light: lamp });
    }
  },

  async "disposing of the renderer frees gnomon, and it can be added again"() {
    const yard = await makeYard(await makeRig());
    expectShadows(yard);
    yard.renderer.dispose();
    assertEqual(yard.shadows.gpuBytes, 0);
    await addShadows(yard.renderer);
    expectShadows(yard);
  },

  async "more cameras than there are views, as a CubeCamera has"() {
    const yard = await makeYard();
    const probe = new THREE.CubeCamera(0.1, 100, new THREE.WebGLCubeRenderTarget(32));
    probe.position.set(2, 1, 2);
    for (let frame = 0; frame < 3; frame++) {
      probe.update(yard.renderer, yard.scene);
      expectShadows(yard);
    }
  },

  async "reversed and logarithmic depth, and a half-float output"() {
    for (const parameters of [
      { reversedDepthBuffer: true },
      { logarithmicDepthBuffer: true },
      { outputBufferType: THREE.HalfFloatType },
    ]) {
      const yard = await makeYard(await makeRig(parameters));
      assertEqual(
        yard.renderer.state.buffers.depth.getReversed(),
        "reversedDepthBuffer" in parameters,
      );
      expectShadows(yard);
      yard.floor.material.transparent = true;
      expectShadows(yard);
      yard.renderer.forceContextLoss();
    }
  },
};
