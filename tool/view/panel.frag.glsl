uniform sampler2D panel;

in vec2 uv;
out vec4 color;

void main() { color = textureLod(panel, uv, 0.0); }
