import { addShadows } from "gnomon-three";
import * as THREE from "three";
import {
  add,
  assert,
  cube,
  expectShadows,
  expectWarnings,
  makeRig,
  makeYard,
  measure,
  picture,
  white,
} from "../kit.js";

const OWN = { own: true, blots: 20 }; // three.js's shadows are not as exact.

export default {
  async "a caster that gnomon cannot cast is left to three.js, beside those that it can"() {
    const yard = await makeYard();
    // Only gnomon's shadows reach beyond three.js's shadow camera.
    yard.box.position.set(-6, 1.5, -4);
    Object.assign(yard.light.shadow.camera, { left: -2, right: 2, top: 2, bottom: -2 });
    const others = [0, 0.5].map((z) =>
      add(yard.scene, new THREE.Mesh(cube(), white()), -1, 1.5, z),
    );
    for (const other of others)
      Object.assign(other, {
        name: "flag",
        receiveShadow: false,
        customDepthMaterial: new THREE.MeshDepthMaterial(),
      });
    await expectWarnings(
      [/cannot cast a custom depth material.*three.js's own .* Mesh "flag"/],
      () => {
        picture(yard);
        expectShadows(yard, { own: true, dark: 200 });
      },
    );
  },

  async "vertices that are not finite are left to three.js until they are mended"() {
    const yard = await makeYard();
    picture(yard);
    const { position } = yard.box.geometry.attributes;
    const x = position.getX(0);
    await expectWarnings([/finite.*three.js's own/], () => {
      position.setX(0, NaN).needsUpdate = true;
      picture(yard);
      picture(yard);
    });
    assert(yard.light.shadow.map, "three.js has drawn no map");
    position.setX(0, x).needsUpdate = true;
    yard.light.shadow.camera.far = 1;
    yard.light.shadow.camera.updateProjectionMatrix();
    expectShadows(yard, { own: true });
  },

  async "a material that reads three.js's maps itself gets them"() {
    const yard = await makeYard();
    yard.floor.material = new THREE.ShaderMaterial({
      name: "water",
      lights: true,
      uniforms: THREE.UniformsUtils.clone(THREE.UniformsLib.lights),
      vertexShader: THREE.ShaderLib.shadow.vertexShader,
      fragmentShader: `
        #include <common>
        #include <shadowmap_pars_fragment>
        void main() {
          float lit = getShadow(directionalShadowMap[0], vec2(512.0), 1.0, 0.0, 1.0, vDirectionalShadowCoord[0]);
          gl_FragColor = vec4(vec3(lit), 1.0);
        }`,
    });
    await expectWarnings([/cannot rewrite.*ShaderMaterial "water"/], () => {
      const { pixels, ...size } = picture(yard);
      const lit = Float32Array.from({ length: pixels.length / 4 }, (_, i) => pixels[4 * i] / 255);
      expectShadows(yard, { ...OWN, lit: { ...size, lit }, blots: 400 });
    });
  },

  async "an ArrayCamera gets three.js's shadows"() {
    const yard = await makeYard();
    yard.camera.viewport = new THREE.Vector4(0, 0, 128, 96);
    yard.camera.updateMatrixWorld();
    const camera = new THREE.ArrayCamera([yard.camera]);
    await expectWarnings([/ArrayCamera.*whole scene/], () =>
      expectShadows(yard, { ...OWN, lit: measure({ ...yard, camera }) }),
    );
  },

  async "a page that may not compile WebAssembly keeps three.js's shadows"() {
    const { compile } = WebAssembly;
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("Forbidden"));
    await expectWarnings([/did not start.*Forbidden.*whole scene/], async () => {
      const own = await makeRig().finally(() => (WebAssembly.compile = compile));
      expectShadows(await makeYard(own), OWN);
    });
  },

  async "another kind of renderer keeps its own"() {
    const { WebGPURenderer } = await import("/node_modules/three/build/three.webgpu.js");
    await expectWarnings([/only with a WebGLRenderer/], async () => {
      const shadows = await addShadows(new WebGPURenderer({ forceWebGL: true }));
      assert(!shadows.enabled, "It claims to be at work");
    });
  },
};
