// Which of a pixel's samples a triangle hides. An anti-aliased pixel has 16, and any other ray
// has one.

// A ray, and the sides of the pixel's footprint at its start. Distances are in the world's units,
// in whichever space its vectors are.
struct Beam {
  vec3 from, along, across, up;
  float begin, end;
};

#if HARD || SOFT
const uint ALL_SAMPLES = 1u;
#else
const uint ALL_SAMPLES = 0xFFFFu;
#endif

uint open = ALL_SAMPLES;  // The samples that nothing has hidden yet.
float narrowing = 0.0;    // Of the footprint towards a lamp, as a share for each unit of distance.
float pixel_width = 0.0;

// Neighbouring triangles overlap by this share, so that no ray slips between them.
const float SEAM = 1e-5;

// A lattice with no two in a row or a column, four to a column of these.
const mat4 SAMPLE_X =
    mat4(-7.5, -6.5, -5.5, -4.5, -3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5) /
    16.0;
const mat4 SAMPLE_Y =
    mat4(-4.5, -0.5, 3.5, 7.5, -5.5, -1.5, 2.5, 6.5, -6.5, -2.5, 1.5, 5.5, -7.5, -3.5, 0.5, 4.5) /
    16.0;

// Where the beam meets a triangle's plane: the barycentric coordinates at its middle, and their
// steps over the footprint.
struct Crossing {
  vec3 middle, across, up;
  bool is_met;
};

// Solves from + t along = corner + u side + v other by Cramer's rule. A footprint is flat, so at a
// crease it runs on under the next surface. A triangle that is near enough to be that surface is
// tested at the middle alone.
Crossing cross_triangle(Beam beam, vec3 corner, vec3 side, vec3 other) {
  const float OWN_SURFACE_PIXELS = 3.0, CURVE_PIXELS = 0.25;
  vec3 normal = cross(side, other);
  mat3 gradients = mat3(cross(beam.along, other), cross(side, beam.along), normal) *
                   (-1.0 / dot(beam.along, normal));
  vec3 uvt = (beam.from - corner) * gradients, across = vec3(0.0), up = vec3(0.0);
#if !HARD && !SOFT
  across = beam.across * gradients;
  up = beam.up * gradients;
  bool may_be_own = uvt.z < min(abs(across.z) + abs(up.z) + CURVE_PIXELS * pixel_width,
                                OWN_SURFACE_PIXELS * pixel_width);
  float width = may_be_own ? 0.0 : 1.0 - uvt.z * narrowing;
  across = vec3(-across.x - across.y, across.xy) * width;
  up = vec3(-up.x - up.y, up.xy) * width;
#endif
  vec3 middle = vec3(1.0 - uvt.x - uvt.y, uvt.xy) + SEAM;
  bool is_near = all(greaterThanEqual(middle + 0.5 * (abs(across) + abs(up)), vec3(0.0)));
  return Crossing(middle, across, up, is_near && uvt.z > beam.begin && uvt.z < beam.end);
}

uint samples_inside(Crossing c) {
#if HARD || SOFT
  return ALL_SAMPLES;
#else
  vec4 bits = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    vec4 x = SAMPLE_X[i], y = SAMPLE_Y[i];
    vec4 least =
        min(min(c.middle.x + c.across.x * x + c.up.x * y, c.middle.y + c.across.y * x + c.up.y * y),
            c.middle.z + c.across.z * x + c.up.z * y);
    bits += step(0.0, least) * float(1 << 4 * i);
  }
  return uint(dot(bits, vec4(1.0, 2.0, 4.0, 8.0)));
#endif
}

// Alpha is dear, so it is read once for each quarter of the pixel. `corners` has their UVs and
// alphas.
uint solid_samples(Crossing c, uvec4 cutout, mat3 corners) {
#if HARD || SOFT
  return gn_is_solid(cutout, c.middle * corners) ? ALL_SAMPLES : 0u;
#else
  const uvec4 QUARTERS = uvec4(0x0033u, 0x3300u, 0x00CCu, 0xCC00u);
  uint solid = 0u;
  for (int i = 0; i < 4; i++) {
    vec3 at = c.middle + 0.25 * ((i % 2 == 0 ? -c.across : c.across) + (i < 2 ? -c.up : c.up));
    if (gn_is_solid(cutout, at * corners)) solid |= QUARTERS[i];
  }
  return solid;
#endif
}

float open_share() {
  uint count = open - (open >> 1 & 0x5555u);
  count = (count & 0x3333u) + (count >> 2 & 0x3333u);
  count = (count + (count >> 4)) & 0x0F0Fu;
  return float((count + (count >> 8)) & 31u) / (ALL_SAMPLES == 1u ? 1.0 : 16.0);
}
