// The penumbra mask. A penumbra starts at a step in the map's depth, and widens behind it. For each
// tile of texels, x is the least depth at which any penumbra enters the tile, and y is the depth of
// the nearest step whose penumbra does.
const int TILE_TEXELS = 16;
const float NO_STEP = 2.0;

// A penumbra narrower than this many texels is no wider than the hard edge.
const float LEAST_PENUMBRA_TEXELS = 0.6;
