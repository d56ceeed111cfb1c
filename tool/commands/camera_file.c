#include "commands/camera_file.h"

#include <cJSON.h>

#include "common/output.h"

static void add_vector(cJSON *json, const char *key, const double v[3]) {
  cJSON_AddItemToObject(json, key, cJSON_CreateDoubleArray(v, 3));
}

static void add_row(cJSON *matrix, const double *row, int count) {
  cJSON_AddItemToArray(matrix, cJSON_CreateDoubleArray(row, count));
}

// The centre of the top left pixel is (0, 0).
static void add_intrinsics(cJSON *json, const shot *shot) {
  double focal = shot->height / (double)camera_height_at(&shot->camera, 1);
  cJSON *matrix = cJSON_AddArrayToObject(json, "intrinsics");
  add_row(matrix, (double[]){focal, 0, (shot->width - 1) / 2.0}, 3);
  add_row(matrix, (double[]){0, focal, (shot->height - 1) / 2.0}, 3);
  add_row(matrix, (double[]){0, 0, 1}, 3);
}

// X is to the right, Y is down and Z is ahead.
static void add_pose(cJSON *json, const shot *shot) {
  mat4s m = glms_mat4_transpose(lens_view_from_eye(&(lens){shot->camera}));
  cJSON *matrix = cJSON_AddArrayToObject(json, "world_from_camera");
  for (int i = 0; i < 3; i++)
    add_row(
        matrix,
        (double[]){m.raw[0][i] + 0.0, 0.0 - m.raw[1][i], 0.0 - m.raw[2][i], shot->camera.eye.at[i]},
        4);
  add_row(matrix, (double[]){0, 0, 0, 1}, 4);
}

static bool encode(FILE *file, const void *what) {
  const shot *shot = what;
  const camera *c = &shot->camera;
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "width", shot->width);
  cJSON_AddNumberToObject(json, "height", shot->height);
  cJSON_AddStringToObject(json, "projection", c->ortho > 0 ? "orthographic" : "perspective");
  add_intrinsics(json, shot);
  add_pose(json, shot);
  add_vector(json, "eye", c->eye.at);
  add_vector(json, "target", c->target.at);
  add_vector(json, "up", (double[]){c->up.x, c->up.y, c->up.z});
  cJSON_AddNumberToObject(json, c->ortho > 0 ? "ortho" : "fov", c->ortho > 0 ? c->ortho : c->fov);
  cJSON_AddNumberToObject(json, "near", c->near);
  cJSON_AddNumberToObject(json, "far", c->far);
  char *text = cJSON_Print(json);
  bool encoded = text && fprintf(file, "%s\n", text) > 0;
  cJSON_free(text);
  cJSON_Delete(json);
  return encoded;
}

bool write_camera(const shot *shot, const char *path) { return output_write(path, encode, shot); }
