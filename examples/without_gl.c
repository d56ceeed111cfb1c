// Shadows with no GPU and no OpenGL: a mask in memory, printed as text, and a query at two points.
#include <gnomon/gnomon.h>
#include <stdio.h>

enum { WIDTH = 48, HEIGHT = 16 };

// A floor, and a triangle above it.
static const float CORNERS[][3] = {{-9, 0, -9}, {-9, 0, 27}, {27, 0, -9},
                                   {-4, 1, -1}, {-4, 1, 1},  {-2, 1, 0}};

// From 5 above the origin, looking down on 6 by 4 of the floor.
static const float VIEW[16] = {[0] = 1, [6] = 1, [9] = -1, [14] = -5, [15] = 1};
static const float PROJECTION[16] = {[0] = 1 / 3.0F, [5] = 0.5F, [10] = -0.2F, [14] = -1, [15] = 1};

int main(void) {
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU));
  gn_mesh mesh =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = CORNERS, .vertex_count = 6));
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  gn_light sun = gn_light_create(gn, &GN_DESC(gn_light_desc, .direction = {3, -1, 0}));
  gn_view view = gn_view_create(gn, NULL);

  uint8_t mask[HEIGHT][WIDTH] = {0};
  gn_render(gn, view,
            &GN_DESC(gn_frame_desc, .view_from_world = VIEW, .clip_from_view = PROJECTION,
                     .width = WIDTH, .height = HEIGHT, .depth_from_casters = true));
  gn_read_mask(gn, view, sun, *mask, sizeof mask);
  for (int y = HEIGHT - 1; y >= 0; y--) {
    for (int x = 0; x < WIDTH; x++) putchar("#+:."[mask[y][x] / 64]);
    putchar('\n');
  }

  float points[2][3] = {{0, 0, 0}, {2, 0, 0}}, lit[2] = {0};
  gn_query_points(gn, sun, &GN_DESC(gn_points_desc, .positions = points, .count = 2), lit);
  printf("Light at the origin: %g. Beside it: %g.\n", lit[0], lit[1]);

  gn_result result = gn_last_error(gn);
  gn_destroy(gn);
  return result != GN_OK;
}
