/** Lets the pointer and the arrow keys set the parent's `--seam`. @param {HTMLElement} seam */
export function makeDraggable(seam) {
  const parent = /** @type {HTMLElement} */ (seam.parentElement);
  const moveTo = (/** @type {number} */ percent) => {
    seam.ariaValueNow = Math.min(Math.max(percent, 0), 100).toFixed(1);
    parent.style.setProperty("--seam", `${seam.ariaValueNow}%`);
  };
  seam.addEventListener("pointerdown", (event) => seam.setPointerCapture(event.pointerId));
  seam.addEventListener("pointermove", (event) => {
    const { left, width } = parent.getBoundingClientRect();
    if (seam.hasPointerCapture(event.pointerId)) moveTo((100 * (event.clientX - left)) / width);
  });
  seam.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -2, ArrowRight: 2 }[event.key];
    if (step) moveTo(Number(seam.ariaValueNow) + step);
  });
}
