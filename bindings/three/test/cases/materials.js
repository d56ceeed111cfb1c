import * as THREE from "three";
import { add, assert, expectShadows, makeYard, sheet } from "../kit.js";

const SHADOW_MASK = {
  lights: true,
  vertexShader:
    "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
  fragmentShader: `
    #include <common>
    #include <lights_pars_begin>
    #include <shadowmap_pars_fragment>
    #include <shadowmask_pars_fragment>
    void main() { gl_FragColor = vec4(vec3(getShadowMask()), 1.0); }`,
};

export default {
  async "each built-in lit material"() {
    const yard = await makeYard();
    for (const kind of ["Standard", "Physical", "Phong", "Toon"]) {
      yard.floor.material = new THREE[`Mesh${kind}Material`]();
      expectShadows(yard);
    }
  },

  async "a ShadowMaterial shows shadows, and nothing beyond a spot's cone"() {
    const yard = await makeYard();
    yard.scene.background = new THREE.Color(0xffffff);
    yard.floor.material = new THREE.ShadowMaterial();
    expectShadows(yard);
    yard.light.removeFromParent();
    yard.light = add(yard.scene, new THREE.SpotLight(0xffffff, 3, 0, 0.4, 0, 0), -3, 7, -1);
    expectShadows(yard);
  },

  async "a ShaderMaterial that calls getShadowMask"() {
    const yard = await makeYard();
    const uniforms = THREE.UniformsUtils.clone(THREE.UniformsLib.lights);
    yard.floor.material = new THREE.ShaderMaterial({ ...SHADOW_MASK, uniforms });
    expectShadows(yard);
  },

  async "a material keeps its onBeforeCompile, and is shaded where that moves it"() {
    const yard = await makeYard();
    const lift = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        "#include <begin_vertex>",
        "$&\ntransformed.y += 3.0;",
      );
    };
    yard.floor.material.onBeforeCompile = lift;
    yard.floor.position.y = -3;
    const draw = () => {
      yard.floor.position.y = -3;
      yard.renderer.render(yard.scene, yard.camera);
      yard.floor.position.y = 0;
      yard.floor.updateMatrixWorld();
    };
    expectShadows({ ...yard, draw });
    assert(yard.floor.material.onBeforeCompile === lift, "The hook has been replaced");
  },

  async "what is seen through a transmissive material"() {
    const yard = await makeYard();
    yard.renderer.transmissionResolutionScale = 0.75;
    const clear = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1 });
    const pane = add(yard.scene, new THREE.Mesh(sheet(7), clear), 0, 3, 0);
    pane.castShadow = pane.receiveShadow = false;
    expectShadows(yard, { sees: (mesh) => mesh !== pane, reach: 2 });
  },
};
