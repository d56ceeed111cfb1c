import * as THREE from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { BLUE, GREEN, RED, add, assert, expectShadows, makeYard, measure } from "../kit.js";

const between = ({ lit }) => lit.filter((value) => value > 0.1 && value < 0.9).length;

function addLamps(yard) {
  yard.light.color.set(0xff0000);
  add(yard.scene, new THREE.PointLight(0xffffff, 0), 0, 9, 0).castShadow = false;
  const point = add(yard.scene, new THREE.PointLight(0x0000ff, 3, 30, 0), 1, 5, -3);
  const spot = add(yard.scene, new THREE.SpotLight(0x00ff00, 3, 0, 0.7, 0, 0), 3, 6, 2);
  return [
    [yard.light, RED],
    [spot, GREEN],
    [point, BLUE],
  ];
}

export default {
  async "a directional, a spot and a point light each have their own"() {
    const yard = await makeYard();
    for (const [light, channel] of addLamps(yard)) expectShadows(yard, { light, channel });
  },

  async "the same by the lookup"() {
    const yard = await makeYard();
    yard.floor.material.transparent = true;
    for (const [light, channel] of addLamps(yard)) expectShadows(yard, { light, channel });
  },

  async "a SunLight, and spots that three.js puts in another order"() {
    const yard = await makeYard();
    yard.light.removeFromParent();
    const plain = add(yard.scene, new THREE.SpotLight(0x00ff00, 3, 0, 0.7, 0, 0), 3, 6, 2);
    const projector = add(yard.scene, new THREE.SpotLight(0x0000ff, 3, 0, 0.7, 0, 0), 1, 6, -3);
    projector.map = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]));
    projector.map.needsUpdate = true;
    const sun = add(yard.scene, new SunLight(0xff0000, 3), -5, 6, -2);
    [sun, plain, projector].forEach((light, channel) => expectShadows(yard, { light, channel }));
  },

  async "shadow.intensity"() {
    const yard = await makeYard();
    yard.box.receiveShadow = false;
    yard.light.shadow.intensity = 0.25;
    const least = Math.min(...measure(yard).lit.filter(Number.isFinite));
    assert(Math.abs(least - 0.75) < 0.02, `The shadow lets ${least} through`);
  },

  async "a light with a size has a penumbra as wide as geometry says"() {
    const yard = await makeYard();
    const [height, degrees, pixelsPerUnit] = [4, 10, 32];
    // From above, under a wide sheet's straight edge.
    yard.camera = new THREE.OrthographicCamera(-2, 2, 1.5, -1.5, 0, 2);
    yard.camera.position.y = 1;
    yard.camera.rotation.x = -Math.PI / 2;
    yard.box.geometry = new THREE.BoxGeometry(20, 0.01, 20);
    yard.box.position.set(-10, height, 0);
    yard.light.position.set(0, 1, 0);
    assert(between(measure(yard)) <= 2 * 96, "The hard edge is wide");
    yard.shadows.setLight(yard.light, { angle: degrees });
    // A disc is from a tenth to nine tenths hidden over 0.687 of its width.
    const expected =
      0.687 * 2 * height * Math.tan(THREE.MathUtils.degToRad(degrees / 2)) * pixelsPerUnit;
    const width = between(measure(yard)) / 96;
    assert(Math.abs(width / expected - 1) < 0.15, `It is ${width} pixels wide, not ${expected}`);
  },

  async "layers choose what casts, for the camera and for one light"() {
    const yard = await makeYard();
    const [, [spot]] = addLamps(yard);
    yard.box.layers.set(2);
    spot.shadow.camera.layers.set(2);
    expectShadows(yard, { dark: 0, casts: () => false });
    expectShadows(yard, { light: spot, channel: GREEN });
  },

  async "bad options are refused by name"() {
    const { shadows, light } = await makeYard();
    for (const [options, pattern] of [
      [{ radius: 1 }, /DirectionalLight takes angle/],
      [{ angle: "2" }, /angle is 2, and must be a number/],
      [{ angle: 91 }, /from 0 to 90/],
      [{ technique: "pcf" }, /technique is "pcf"/],
    ]) {
      const message = await (async () => shadows.setLight(light, options))().catch(String);
      assert(pattern.test(message), message);
    }
  },
};
