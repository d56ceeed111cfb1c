// A block's texel has a hash of its depths in rgb, and in alpha the frames for which that has lasted.
uniform sampler2D ages;

ivec4 own_hash_and_age() { return ivec4(texelFetch(ages, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5); }

int next_age(int age) { return age == 255 ? 64 : age + 1; }

// A new surface has a coarse answer until the survey has heard of it, which takes as long as the GPU
// likes. So a block is answered afresh whenever its age is 0 or a power of four.
bool is_due(int age) { return (age & (age - 1)) == 0 && (age & 0xAA) == 0; }
