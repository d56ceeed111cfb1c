// What a caster's triangle hands on to its pixels.
flat VARYING vec4 plane;   // Of unit length.
flat VARYING vec4 bulges;  // For the edge opposite each corner, and then the triangle's bend.
flat VARYING vec3 z_range_rounding;  // Its lowest and highest z, and its caster's rounding.
VARYING vec3 barycentrics;
