// Times gn_query_points on arrays from files, once for each line of its input, for overhead.py.
// Usage: time_points VERTICES TRIANGLES POINTS BYTES_PER_NUMBER [NORMALS_F64]
#include <gnomon/gnomon.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct bytes {
  void *data;
  size_t size;
} bytes;

static bytes read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
  bytes all = {size > 0 ? malloc((size_t)size) : NULL, (size_t)size};
  if (!all.data || fseek(file, 0, SEEK_SET) || !fread(all.data, all.size, 1, file)) {
    perror(path);
    exit(1);
  }
  fclose(file);
  return all;
}

static gn_context *make_scene(bytes vertices, bytes triangles) {
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU, .threads = 1));
  gn_mesh mesh = gn_mesh_create(
      gn, &GN_DESC(gn_mesh_desc, .positions = vertices.data,
                   .vertex_count = vertices.size / sizeof(float[3]), .indices = triangles.data,
                   .index_count = triangles.size / sizeof(uint32_t)));
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  free(vertices.data);
  free(triangles.data);
  return gn;
}

// Prints the CPU's seconds, and the sum of the visibility.
static void time_query(gn_context *gn, gn_light sun, const gn_points_desc *points, float *lit) {
  clock_t start = clock();
  if (gn_query_points(gn, sun, points, lit)) exit(1);
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC, sum = 0;
  for (size_t i = 0; i < points->count; i++) sum += lit[i];
  printf("%f %f\n", seconds, sum);
  fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc < 5) return 2;
  gn_context *gn = make_scene(read_file(argv[1]), read_file(argv[2]));
  gn_light sun = gn_light_create(gn, &GN_DESC(gn_light_desc, .direction = {1, -0.2, 0.3}));
  bytes positions = read_file(argv[3]), normals = argc > 5 ? read_file(argv[5]) : (bytes){0};
  bool has_doubles = *argv[4] == '8';
  gn_points_desc points =
      GN_DESC(gn_points_desc, .positions = has_doubles ? NULL : positions.data,
              .positions_f64 = has_doubles ? positions.data : NULL, .normals_f64 = normals.data,
              .count = positions.size / (has_doubles ? sizeof(double[3]) : sizeof(float[3])));
  float *lit = malloc(points.count * sizeof *lit);
  while (lit && getchar() == '\n') time_query(gn, sun, &points, lit);
  free(lit);
  free(positions.data);
  free(normals.data);
  gn_destroy(gn);
  return 0;
}
