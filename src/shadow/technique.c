#include "shadow/technique.h"

const technique *gn_technique_table(gn_technique which) {
  static const technique *const TECHNIQUES[TECHNIQUE_COUNT] = {
      [GN_TECHNIQUE_MAP] = &gn_map_technique,         [GN_TECHNIQUE_VOLUME] = &gn_volume_technique,
      [GN_TECHNIQUE_PLANAR] = &gn_planar_technique,   [GN_TECHNIQUE_EXACT] = &gn_exact_technique,
      [GN_TECHNIQUE_VIRTUAL] = &gn_virtual_technique,
  };
  return TECHNIQUES[which];
}
