import * as THREE from "three";
import { GREEN, RED, add, assert, expectShadows, makeRig, makeYard, picture, sheet, white } from "../kit.js";

const SHADOW_MASK = {
  lights: true,
  vertexShader: "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
  fragmentShader: `
    #include <common>
    #include <lights_pars_begin>
    #include <shadowmap_pars_fragment>
    #include <shadowmask_pars_fragment>
    void main() { gl_FragColor = vec4(vec3(getShadowMask()), 1.0); }`,
};

export default {
  async "a transparent sheet and the floor behind it each have their own"() {
    const yard = await makeYard();
    const material = white({ color: 0x00ff00, transparent: true, blending: THREE.AdditiveBlending });
    const pane = add(yard.scene, new THREE.Mesh(sheet(9), material), 0, 0.7, 0);
    pane.castShadow = false;
    yard.floor.material.color.set(0xff0000);
    yard.box.position.y = 2.5;
    expectShadows(yard, { channel: RED, sees: (mesh) => mesh !== pane });
    expectShadows(yard, { channel: GREEN });
  },

  async "under antialiasing, a lit outline in front of a shadow stays lit"() {
    const yard = await makeYard(await makeRig({ antialias: true }));
    assert(yard.renderer.getContextAttributes().antialias, "There is no multisampling");
    yard.box.geometry = new THREE.BoxGeometry(30, 0.1, 30);
    yard.box.position.y = 0.5;
    yard.box.material = new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false });
    yard.floor.material.color.set(0xff0000);
    const disc = new THREE.CircleGeometry(2, 24).rotateX(-Math.PI / 2);
    const lit = add(yard.scene, new THREE.Mesh(disc, white({ color: 0x00ff00 })), 0, 1, 0);
    lit.castShadow = false;
    const { pixels } = picture(yard);
    lit.receiveShadow = false;
    const plain = picture(yard).pixels;
    const isOutline = (value, i) => i % 4 === GREEN && value > 20 && value < 140;
    assert(plain.filter(isOutline).length > 50, "The outline is not antialiased");
    const wrong = pixels.filter((value, i) => (i % 4 === RED ? value > 2 : Math.abs(value - plain[i]) > 2));
    assert(wrong.length === 0, `${wrong.length} pixels have another surface's shadow`);
    yard.renderer.dispose();
  },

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
      shader.vertexShader = shader.vertexShader.replace("#include <begin_vertex>", "$&\ntransformed.y += 3.0;");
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

  async "what a clipping plane uncovers"() {
    const yard = await makeYard();
    const lid = add(yard.scene, new THREE.Mesh(sheet(30), white()), 0, 3, 0);
    lid.castShadow = false;
    yard.renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), 2.5)];
    try {
      expectShadows(yard, { sees: (mesh) => mesh !== lid });
    } finally {
      yard.renderer.clippingPlanes = [];
    }
  },

  async "a world far from the origin, by an orthographic camera"() {
    const yard = await makeYard();
    const camera = new THREE.OrthographicCamera(-6, 6, 4.5, -4.5, -20, 50);
    camera.position.copy(yard.camera.position);
    camera.quaternion.copy(yard.camera.quaternion);
    yard.scene.add(camera, yard.light.target).position.set(3e6, 0, -2e6);
    expectShadows({ ...yard, camera });
    yard.floor.material.transparent = true;
    expectShadows({ ...yard, camera });
  },
};
