#include "truth.h"

#include <math.h>

#include "stage.h"

static const double EDGE = 0.25;  // Pixels this near the shadow's edge may have any value.
static const double ROOF_IN_PICTURE = (double)EYE_HEIGHT / (EYE_HEIGHT - ROOF_HEIGHT);

// How far a pixel is outside the shadow; negative inside.
static double clearance(truth truth, const gn_light_desc *light, int column, int row) {
  const double *lamp = light->position, *travel = light->direction;
  double x = 0, z = 0;
  stage_floor_at(column, row, &x, &z);
  double hidden = truth.roof_is_seen ? ROOF_IN_PICTURE - fmax(fabs(x), fabs(z)) : -INFINITY;
  bool is_sun = light->type == GN_LIGHT_SUN;
  x += ROOF_HEIGHT * (is_sun ? travel[0] / travel[1] : (lamp[0] - x) / lamp[1]);
  z += ROOF_HEIGHT * (is_sun ? travel[2] / travel[1] : (lamp[2] - z) / lamp[1]);
  return fmax(fmax(-1 - x, x - truth.roof_end), fmax(fabs(z) - 1, hidden));
}

bool picture_is_right(truth truth, const gn_light_desc *light) {
  static uint8_t pixels[SIDE][SIDE][4];
  bool is_right = stage_read(pixels);
  int dark = 0;
  for (int row = 0; row < SIDE; row++) {
    for (int column = 0; column < SIDE; column++) {
      double outside = clearance(truth, light, column, row);
      if (fabs(outside) > EDGE) is_right &= pixels[row][column][0] == (outside > 0 ? 255 : 0);
      dark += outside < -EDGE;
    }
  }
  return is_right && dark > 0;
}
