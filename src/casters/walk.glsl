// Walks both levels of BVH by their skip links, with no stack (Smits, "Efficiency Issues for Ray
// Tracing", 1998). Each loop does one kind of step, so that pixels which run in lockstep waste little
// on each other. Their tests are at the top because Mesa 22 loses values that leave a loop by a later
// exit.
//
// Whoever includes this defines GN_READS_PICTURES, and what is traced: gn_Slabs, gn_meets_box,
// gn_enter_caster, gn_meet_triangle and gn_is_done.
bool gn_goes_on() { return !gn_is_done() && gn_steps_left >= 0; }

void gn_walk_leaf(int at, int end) {
  for (; at < end && !gn_is_done(); at += gn_caster.cutout.y != 0u ? 4 : 3) {
    gn_meet_triangle(at, mat3x4(uintBitsToFloat(gn_heap_texel(at)), uintBitsToFloat(gn_heap_texel(at + 1)),
                                uintBitsToFloat(gn_heap_texel(at + 2))));
    gn_steps_left--;
  }
}

void gn_walk_mesh(gn_Slabs slabs, int at, int end) {
  while (at < end && gn_goes_on()) {
    int leaf = at;
    bool met_leaf = false;
    while (!met_leaf && at < end && gn_steps_left >= 0) {
      uvec4 node = gn_heap_texel(at);
      bool is_met = gn_meets_box(slabs, vec3(ivec3(node.xyz & 0xFFFFu)), vec3(ivec3(node.xyz >> 16)));
      met_leaf = is_met && int(node.w) < 0;
      leaf = at;
      at = is_met && !met_leaf ? at + 1 : int(node.w & 0x7FFFFFFFu);
      gn_steps_left--;
    }
    gn_walk_leaf(leaf + 1, met_leaf ? at : 0);
  }
}

void gn_walk_caster(int record, bool exists) {
  uvec4 mesh = exists ? gn_instance_texel(record) : uvec4(0u), rest = gn_heap_texel(int(mesh.z) + 1);
  gn_caster = gn_Caster(record, gn_read_rows(record + 1),
                        GN_READS_PICTURES ? gn_heap_texel(int(mesh.z)) : uvec4(0u),
                        uintBitsToFloat(mesh.w) + uintBitsToFloat(rest.x), rest.w != 0u);
  gn_walk_mesh(gn_enter_caster(), int(mesh.x), int(mesh.y));
}

void gn_walk(gn_Slabs slabs, int at, int end, uint light_bit, int most_steps) {
  gn_steps_left = most_steps;
  while (at < end && gn_goes_on()) {
    int record = 0;
    bool met_leaf = false;
    while (!met_leaf && at < end && gn_steps_left >= 0) {
      gn_Node node = gn_read_node(at, light_bit);
      bool is_met = !node.is_ignored && gn_meets_box(slabs, node.low, node.high);
      met_leaf = is_met && node.is_leaf;
      record = met_leaf ? node.link : 0;
      at = gn_node_after(node, at, is_met);
      gn_steps_left--;
    }
    gn_walk_caster(record, met_leaf);
  }
}
