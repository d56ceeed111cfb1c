// Lends the WebGL context to gnomon, and gives it back as three.js believes it to be.
import type { WebGLRenderer } from "three";

// gnomon leaves its own bindings at the lowest of each. Every context has at least so many.
const SAMPLER_UNITS = 16;
const BLOCK_BINDINGS = 8;

export function contextOf(renderer: WebGLRenderer): WebGL2RenderingContext {
  return renderer.getContext() as WebGL2RenderingContext;
}

/** Runs `work`, and then aims the renderer where it was aimed before. */
export function keepingTarget<T>(renderer: WebGLRenderer, work: () => T): T {
  const target = renderer.getRenderTarget();
  const face = renderer.getActiveCubeFace();
  const level = renderer.getActiveMipmapLevel();
  try {
    return work();
  } finally {
    renderer.setRenderTarget(target, face, level);
  }
}

/** MaskPass locks a stencil test on for later passes. This runs `work` without it. */
export function liftingStencilMask<T>(renderer: WebGLRenderer, work: () => T): T {
  const gl = contextOf(renderer);
  const { stencil } = renderer.state.buffers;
  stencil.setTest(false);
  if (!gl.isEnabled(gl.STENCIL_TEST)) return work();
  const ask = (...names: number[]) => names.map((name) => gl.getParameter(name) as number);
  const [func, reference, mask] = ask(gl.STENCIL_FUNC, gl.STENCIL_REF, gl.STENCIL_VALUE_MASK);
  const [fail, hidden, pass] = ask(
    gl.STENCIL_FAIL,
    gl.STENCIL_PASS_DEPTH_FAIL,
    gl.STENCIL_PASS_DEPTH_PASS,
  );
  stencil.setLocked(false);
  try {
    return work();
  } finally {
    stencil.setTest(true);
    stencil.setFunc(func, reference, mask);
    stencil.setOp(fail, hidden, pass);
    stencil.setLocked(true);
  }
}

/** The first reset ends flipped uploads and reversed depth. What follows the second, it knows nothing of. */
function betweenResets<T>(renderer: WebGLRenderer, work: () => T): T {
  const gl = contextOf(renderer);
  const { depth } = renderer.state.buffers;
  const isReversed = depth.getReversed();
  const blocks = Array.from(
    { length: BLOCK_BINDINGS },
    (_, i) => gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, i) as WebGLBuffer | null,
  );
  renderer.resetState();
  try {
    return work();
  } finally {
    renderer.resetState();
    blocks.forEach((buffer, i) => gl.bindBufferBase(gl.UNIFORM_BUFFER, i, buffer));
    for (let unit = 0; unit < SAMPLER_UNITS; unit++) gl.bindSampler(unit, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.enable(gl.DITHER);
    depth.setReversed(isReversed);
    depth.setClear(1);
  }
}

/** Runs calls of gnomon's that draw. */
export function lendingContext<T>(renderer: WebGLRenderer, work: () => T): T {
  return keepingTarget(renderer, () =>
    liftingStencilMask(renderer, () => betweenResets(renderer, work)),
  );
}
