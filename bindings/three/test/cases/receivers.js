import * as THREE from "three";
import {
  GREEN,
  RED,
  add,
  assert,
  expectShadows,
  makeRig,
  makeYard,
  picture,
  sheet,
  white,
} from "../kit.js";

export default {
  async "a transparent sheet and the floor behind it each have their own"() {
    const yard = await makeYard();
    const material = white({
      color: 0x00ff00,
      transparent: true,
      blending: THREE.AdditiveBlending,
    });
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
    const wrong = pixels.filter((value, i) =>
      i % 4 === RED ? value > 2 : Math.abs(value - plain[i]) > 2,
    );
    assert(wrong.length === 0, `${wrong.length} pixels have another surface's shadow`);
    yard.renderer.dispose();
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
