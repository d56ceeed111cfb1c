flat in vec3 color;
out vec4 picture;

void main() { picture = vec4(color, 1.0); }
