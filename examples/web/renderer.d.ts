// What Emscripten makes of renderer.c.
export interface Renderer {
  _start(): number;
  _set_light(
    type: number,
    technique: number,
    softness: number,
    x: number,
    y: number,
    z: number,
  ): void;
  ccall(name: "draw", returns: "number", types: string[], values: (Uint8Array | number)[]): number;
}

export default function load(options: { printErr(message: string): void }): Promise<Renderer>;
