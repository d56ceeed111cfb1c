// The bits of each depth as four bytes, lowest first.
layout(std140) uniform Pass { ivec2 corner; } pass;

uniform sampler2D depth_buffer;

out vec4 bytes;

void main() {
  highp uint bits = floatBitsToUint(texelFetch(depth_buffer, ivec2(gl_FragCoord.xy) + pass.corner, 0).r);
  bytes = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 0xFFu) / 255.0;
}
