// One half of the page: a renderer that draws the whole scene, and the time that it takes.
import * as THREE from "three";

const TIMED_FRAMES = 15;

export class Side {
  /** @type {number[]} */
  #times = [];
  #readout;

  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} readout */
  constructor(canvas, readout) {
    this.#readout = readout;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
  }

  /** @param {THREE.Scene} scene @param {THREE.Camera} camera */
  draw(scene, camera) {
    const start = performance.now();
    this.renderer.render(scene, camera);
    // Reading a pixel waits for the GPU, so the time has its work in it.
    const gl = this.renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    this.#times = [performance.now() - start, ...this.#times.slice(0, TIMED_FRAMES - 1)];
    const median = [...this.#times].sort((a, b) => a - b)[(this.#times.length - 1) >> 1];
    this.#readout.textContent = `${median.toFixed(1)} ms a frame`;
  }
}
