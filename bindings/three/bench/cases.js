// Scenes, cameras and lights from the project's own figures.

/**
 * @typedef {object} Case
 * @property {string} scene One of bench/scenes.
 * @property {{ eye: number[], target: number[], fov: number, near: number, far: number }} camera
 * @property {"sun" | "spot" | "point"} light
 * @property {number[]} numbers As the command's flag for that light takes them.
 */

/** @param {number[]} eye @param {number[]} target @param {number} fov */
const look = (eye, target, fov, near = 0.1, far = 100) => ({ eye, target, fov, near, far });

/** @type {Record<string, Case>} */
export const CASES = {
  "yard-sun": {
    scene: "yard",
    camera: look([7, 4, 12], [0, 0, 1], 50),
    light: "sun",
    numbers: [0.6, -0.7, 0.4],
  },
  "yard-spot": {
    scene: "yard",
    camera: look([7, 5, 12], [0, 0, 1], 50),
    light: "spot",
    numbers: [-7, 7, -5, 1, -1, 0.8, 90],
  },
  "room-point": {
    scene: "room",
    camera: look([5, 1.7, 3.5], [-1, 0.8, -1], 65, 0.05),
    light: "point",
    numbers: [1.2, 1.6, 0.3],
  },
  "hills-dusk": {
    scene: "hills",
    camera: look([0, 45, 170], [0, 0, 80], 55, 0.5, 1000),
    light: "sun",
    numbers: [0.95, -0.2, -0.2],
  },
  "city-street": {
    scene: "city",
    camera: look([-2, 1.7, 188], [-3, 0, 170], 60, 0.1, 1000),
    light: "sun",
    numbers: [0.55, -0.65, 0.5],
  },
};
