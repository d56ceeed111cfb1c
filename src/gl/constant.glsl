// Passes over the screen take their constants as flat inputs, which the vertex shader copies from
// uniform blocks. A GPU does not mind, and a software rasteriser reads them ten times as fast as it
// reads uniforms. A program can have 60 floats of them; those that it does not use are free. A compute
// shader hands them on to itself.
#ifdef VERTEX
#define CONSTANT flat out
#define HANDS_ON
#else
#ifdef COMPUTE
#define CONSTANT
#define HANDS_ON
#else
#define CONSTANT flat in
#endif
#endif
