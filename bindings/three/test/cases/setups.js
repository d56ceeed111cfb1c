import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { ClearMaskPass, MaskPass } from "three/addons/postprocessing/MaskPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import {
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

  async "a CubeCamera does not take a view for each face"() {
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
