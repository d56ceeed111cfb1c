/** @typedef {[number, number, number]} Vector */

const TARGET_HEIGHT = 0.8;
const NEAR = 0.5;
const FAR = 100;
const FOCAL_LENGTH = 2.4; // In halves of the picture's shorter side.
const RADIANS_PER_PIXEL = 0.006;

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Orbits the middle of the floor. Pixels are CSS pixels, from the top left. */
export class Camera {
  yaw = 0.6;
  pitch = 0.5;
  distance = 13;
  width = 1;
  height = 1;

  /** @param {number} right @param {number} down */
  orbit(right, down) {
    this.yaw -= right * RADIANS_PER_PIXEL;
    this.pitch = clamp(this.pitch + down * RADIANS_PER_PIXEL, 0.05, 1.5);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.distance = clamp(this.distance * factor, 7, 40);
  }

  /** @returns {[Vector, Vector, Vector]} Right, up and back. */
  #axes() {
    const [cy, sy] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const [cp, sp] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return [
      [cy, 0, -sy],
      [-sy * sp, cp, -cy * sp],
      [sy * cp, sp, cy * cp],
    ];
  }

  #focalPixels() {
    return (FOCAL_LENGTH * Math.min(this.width, this.height)) / 2;
  }

  /** @param {Vector} point @returns {Vector} */
  #toView([x, y, z]) {
    const [right, up, back] = this.#axes().map((axis) => dot(axis, [x, y - TARGET_HEIGHT, z]));
    return [right, up, back - this.distance];
  }

  eye() {
    const [x, y, z] = this.#axes()[2].map((value) => value * this.distance);
    return [x, y + TARGET_HEIGHT, z];
  }

  viewFromWorld() {
    const columns = [0, 1, 2].flatMap((i) => [...this.#axes().map((axis) => axis[i]), 0]);
    return new Float32Array([...columns, ...this.#toView([0, 0, 0]), 1]);
  }

  clipFromView() {
    const matrix = new Float32Array(16);
    matrix[0] = (2 * this.#focalPixels()) / this.width;
    matrix[5] = (2 * this.#focalPixels()) / this.height;
    matrix[10] = (FAR + NEAR) / (NEAR - FAR);
    matrix[11] = -1;
    matrix[14] = (2 * FAR * NEAR) / (NEAR - FAR);
    return matrix;
  }

  /** @param {Vector} point */
  project(point) {
    const [x, y, z] = this.#toView(point);
    const scale = this.#focalPixels() / Math.max(-z, NEAR);
    return { x: this.width / 2 + x * scale, y: this.height / 2 - y * scale, scale };
  }

  /**
   * Moves a point by so many pixels, keeping its depth.
   * @param {Vector} point @param {number} right @param {number} down @returns {Vector}
   */
  slide(point, right, down) {
    const { scale } = this.project(point);
    const [across, up] = this.#axes();
    const [x, y, z] = point.map((value, i) => value + (across[i] * right - up[i] * down) / scale);
    return [x, y, z];
  }
}
