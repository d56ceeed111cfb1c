// Whether anything lies on a ray. Both levels of tree are walked by their skip links, with no
// stack. Each loop does one kind of step, so that pixels which run in lockstep waste little on each
// other. Their tests are at the top because Mesa 22 loses values that leave a loop by a later exit.
#include "shadow/exact/pools.glsl"

struct Ray {
  vec3 from;
  vec3 along;
  float begin;
  float end;
};

// Neighbouring triangles overlap by this share, so that no ray slips between them.
const float SEAM = 1e-5;

// Boxes and triangles that the pixel may still test. Below 0, no answer is to be believed.
int steps_left = 2048;

vec3 reciprocal(vec3 v) { return 1.0 / mix(v, vec3(1e-20), lessThan(abs(v), vec3(1e-20))); }

bool meets_box(Ray ray, vec3 per_along, vec3 low, vec3 high) {
  vec3 a = (low - ray.from) * per_along, b = (high - ray.from) * per_along;
  vec3 enter = min(a, b), leave = max(a, b);
  return max(max(enter.x, enter.y), max(enter.z, ray.begin)) <=
         min(min(leave.x, leave.y), min(leave.z, ray.end));
}

// Solves from + t along = corner + u side + v other side by Cramer's rule. Gives u, v, and 1 for a
// hit.
vec3 meet_triangle(Ray ray, vec3 corner, vec3 side, vec3 other) {
  vec3 offset = ray.from - corner, normal = cross(side, other), turn = cross(offset, ray.along);
  vec3 uvt = vec3(dot(turn, other), -dot(turn, side), dot(offset, normal)) *
             (-1.0 / dot(ray.along, normal));
  bool hit = min(uvt.x, uvt.y) >= -SEAM && uvt.x + uvt.y <= 1.0 + SEAM && uvt.z > ray.begin &&
             uvt.z < ray.end;
  return vec3(uvt.xy, float(hit));
}

// `mesh` is the first texel of its tree, the end, and whether it is a cut-out.
bool is_blocked_by_leaf(Ray ray, int first, int end, ivec3 mesh) {
  bool blocked = false;
  int at = first;
  while (at < end && !blocked) {
    vec4 a = uintBitsToFloat(mesh_texel(at)), b = uintBitsToFloat(mesh_texel(at + 1));
    vec4 c = uintBitsToFloat(mesh_texel(at + 2));
    vec3 hit = meet_triangle(ray, a.xyz, b.xyz, c.xyz);
    blocked = hit.z > 0.0;
#if CUT_OUTS
    if (blocked && mesh.z != 0) {
      uvec4 rest = mesh_texel(at + 3);
      mat3 corners = mat3(vec3(a.w, b.w, c.w), uintBitsToFloat(rest.xyz),
                          vec3(rest.www >> uvec3(0, 8, 16) & 0xFFu) / 255.0);
      blocked = is_solid(mesh_texel(mesh.x - 1), vec3(1.0 - hit.x - hit.y, hit.xy) * corners);
    }
#endif
    steps_left--;
    at += 3 + mesh.z;
  }
  return blocked;
}

bool is_blocked_by_mesh(Ray ray, ivec3 mesh) {
  vec3 per_along = reciprocal(ray.along);
  bool blocked = false;
  int at = mesh.x;
  while (at < mesh.y && !blocked && steps_left >= 0) {
    int leaf = at;
    bool met_leaf = false;
    while (!met_leaf && at < mesh.y && steps_left >= 0) {
      uvec4 node = mesh_texel(at);
      bool met =
          meets_box(ray, per_along, vec3(ivec3(node.xyz & 0xFFFFu)), vec3(ivec3(node.xyz >> 16)));
      met_leaf = met && int(node.w) < 0;
      leaf = at;
      at = met && !met_leaf ? at + 1 : int(node.w & 0x7FFFFFFFu);
      steps_left--;
    }
    blocked = is_blocked_by_leaf(ray, leaf + 1, met_leaf ? at : 0, mesh);
  }
  return blocked;
}

// `slant` is how far the ray goes to rise a unit from its surface.
bool is_blocked_by_caster(Ray ray, int at, bool exists, float slant) {
  mat3x4 rows = mat3x4(uintBitsToFloat(caster_texel(at)), uintBitsToFloat(caster_texel(at + 1)),
                       uintBitsToFloat(caster_texel(at + 2)));
  uvec4 mesh = caster_texel(at + 3);
  Ray in_grid = Ray(vec4(ray.from, 1.0) * rows, vec4(ray.along, 0.0) * rows,
                    max(uintBitsToFloat(mesh.w) * slant, ray.begin), ray.end);
  return is_blocked_by_mesh(in_grid, exists ? ivec3(mesh.xyz) : ivec3(0));
}

// The ray is in the caster pool's space.
bool is_blocked(Ray ray, float slant) {
  vec3 per_along = reciprocal(ray.along);
  bool blocked = false;
  int at = 0;
  while (at < caster_texels && !blocked && steps_left >= 0) {
    int leaf = at;
    bool met_leaf = false;
    while (!met_leaf && at < caster_texels && steps_left >= 0) {
      uvec4 low = caster_texel(at), high = caster_texel(at + 1);
      bool met = meets_box(ray, per_along, uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz)) &&
                 (high.w & light_bit) == 0u;
      met_leaf = met && int(low.w) < 0;
      leaf = at;
      at = met && !met_leaf ? at + 2 : int(low.w & 0x7FFFFFFFu);
      steps_left--;
    }
    blocked = is_blocked_by_caster(ray, leaf + 2, met_leaf, slant);
  }
  return blocked;
}
