#include "load/three_mf.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/weld.h"
#include "load/within_limits.h"
#include "load/zip.h"

enum { NO_MESH = -1, BLOCK_BYTES = 1 << 20 };

static const uint32_t PLAIN_COLOR = 0xDADADA;  // In sRGB, as all of 3MF's colours are.

// A component of an object, or an item of the build.
typedef struct use {
  char *part, *key;
  pose pose;
} use;

// An object or a group of colours. The pointers are lists.
typedef struct resource {
  int mesh;
  use *uses;
  uint32_t *colors;
} resource;

typedef struct reader {
  const char *path;
  model *model;
  struct {
    char *key;  // The part's name, then the id. With no id, it is the part's build.
    resource value;
  } * resources;  // A hash map.
  char *root;
  const char *part, *fault;
  unsigned warned;  // A bit for each kind of element that is not read.
  double stored_triangles, drawn_triangles;

  // The resource that is being parsed.
  resource *current;
  char *group;
  size_t color;
  vec3s *positions;
  vertex *corners;
} reader;

// Files differ in the prefixes that they give to namespaces.
static const char *local_name(const char *name) {
  return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

static const char *find(const char **attributes, const char *name, const char *otherwise) {
  for (; *attributes; attributes += 2)
    if (!strcmp(local_name(*attributes), name)) return attributes[1];
  return otherwise;
}

static char *key_of(const char *part, const char *id) {
  return text_of("%s#%s", part + strspn(part, "/"), id);
}

static resource *find_resource(reader *r, const char *part, const char *id) {
  char *key = key_of(part, id);
  ptrdiff_t index = shgeti(r->resources, key);
  free(key);
  return index < 0 ? NULL : &r->resources[index].value;
}

static void begin_resource(reader *r, const char **attributes) {
  char *key = key_of(r->part, find(attributes, "id", ""));
  shput(r->resources, key, ((resource){NO_MESH}));
  r->current = &shgetp(r->resources, key)->value;
  r->group = text_of("%s", find(attributes, "pid", ""));
  r->color = strtoul(find(attributes, "pindex", ""), NULL, 10);
  arrfree(r->positions);
}

static void add_position(reader *r, const char **attributes) {
  vec3s p =
      VEC3(strtof(find(attributes, "x", "nan"), NULL), strtof(find(attributes, "y", "nan"), NULL),
           strtof(find(attributes, "z", "nan"), NULL));
  if (!glms_vec3_isvalid(p)) r->fault = "a vertex is not a number";
  arrput(r->positions, p);
}

static vertex colored(vec3s position, uint32_t color) {
  vertex v = {position, .color[3] = 255};
  for (int i = 0; i < 3; i++)
    v.color[i] = (uint8_t)lroundf(255 * powf((float)(color >> (16 - 8 * i) & 255) / 255, 2.2F));
  return v;
}

// A corner's colour is its own, or the first corner's, or the object's.
static void add_triangle(reader *r, const char **attributes) {
  const resource *group = find_resource(r, r->part, find(attributes, "pid", r->group));
  for (const char *digit = "123"; *digit; digit++) {
    size_t index = strtoul(find(attributes, (char[]){'v', *digit, 0}, "-1"), NULL, 10);
    const char *own = find(attributes, (char[]){'p', *digit, 0}, find(attributes, "p1", NULL));
    size_t color = own ? strtoul(own, NULL, 10) : r->color;
    bool has_color = group && color < arrlenu(group->colors);
    if (index >= arrlenu(r->positions))
      r->fault = "a triangle has a missing vertex";
    else
      arrput(r->corners,
             colored(r->positions[index], has_color ? group->colors[color] : PLAIN_COLOR));
  }
}

// As #RRGGBB. An alpha may follow, which is only for show.
static void add_color(reader *r, const char **attributes) {
  char digits[sizeof "#RRGGBB"] = "";
  snprintf(digits, sizeof digits, "%s",
           find(attributes, "color", find(attributes, "displaycolor", "")));
  arrput(r->current->colors, (uint32_t)strtoul(digits + 1, NULL, 16));
}

// A transform is twelve numbers: the three axes, then the origin.
static void add_use(reader *r, const char **attributes) {
  const char *part = find(attributes, "path", r->part);
  use use = {text_of("%s", part), key_of(part, find(attributes, "objectid", "?"))};
  const char *numbers = find(attributes, "transform", "1 0 0 0 1 0 0 0 1 0 0 0");
  for (int i = 0; i < 12; i++) {
    char *end = NULL;
    double number = strtod(numbers, &end);
    if (end == numbers || !(fabs(number) < FLT_MAX))
      r->fault = "a transform is not twelve numbers";
    else if (i < 9)
      use.pose.linear.raw[i / 3][i % 3] = (float)number;
    else
      use.pose.origin.at[i - 9] = number;
    numbers = end;
  }
  arrput(r->current->uses, use);
}

static void find_root(reader *r, const char **attributes) {
  if (!strcmp(path_name(find(attributes, "Type", "")), "3dmodel"))
    r->root = text_of("%s", find(attributes, "Target", ""));
}

static void on_start(void *user, const char *name, const char **attributes) {
  static const struct {
    const char *name;
    void (*read)(reader *r, const char **attributes);
  } ELEMENTS[] = {{"triangle", add_triangle},
                  {"vertex", add_position},
                  {"object", begin_resource},
                  {"build", begin_resource},
                  {"basematerials", begin_resource},
                  {"colorgroup", begin_resource},
                  {"base", add_color},
                  {"color", add_color},
                  {"component", add_use},
                  {"item", add_use},
                  {"Relationship", find_root}};
  static const char *const UNREAD[] = {"beamlattice", "booleanshape", "displacementmesh",
                                       "levelset", "texture2d"};
  reader *r = user;
  for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++) {
    if (strcmp(local_name(name), ELEMENTS[i].name) != 0) continue;
    ELEMENTS[i].read(r, attributes);
    return;
  }
  for (size_t i = 0; i < COUNT_OF(UNREAD); i++)
    if (!strcmp(local_name(name), UNREAD[i]) && !(r->warned & 1U << i)) {
      r->warned |= 1U << i;
      warning("%s has a %s, which gnomon does not read, so that is left out", r->path, UNREAD[i]);
    }
}

static void on_end(void *user, const char *name) {
  reader *r = user;
  if (strcmp(local_name(name), "mesh") != 0 || !r->corners || r->fault) return;
  r->stored_triangles += (double)arrlen(r->corners) / 3;
  r->current->mesh = model_add_mesh(r->model, weld(r->corners, 0));
  r->corners = NULL;
}

static bool damaged(const reader *r, const char *what) {
  return complain("%s is damaged (%s); export it again", r->path, what);
}

static bool read_part(reader *r, const char *part) {
  bytes rest = zip_read(r->path, part + strspn(part, "/"));
  if (!rest.at) return false;
  r->part = part;
  begin_resource(r, (const char *[]){NULL});
  XML_Parser parser = XML_ParserCreate(NULL);
  if (!parser) memory_ran_out();
  XML_SetUserData(parser, r);
  XML_SetElementHandler(parser, on_start, on_end);
  while (rest.size && !r->fault) {
    size_t size = rest.size < BLOCK_BYTES ? rest.size : BLOCK_BYTES;
    if (!XML_Parse(parser, rest.at, (int)size, size == rest.size))
      r->fault = XML_ErrorString(XML_GetErrorCode(parser));
    rest = bytes_skip(rest, size);
  }
  if (XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY) memory_ran_out();
  XML_ParserFree(parser);
  return r->fault ? damaged(r, r->fault)
                  : within_limit(r->path, LIMIT_STORED_TRIANGLES, r->stored_triangles);
}

static bool add_instances(reader *r, const use *use, const pose *outer, int depth) {
  if (!find_resource(r, use->part, "") && !read_part(r, use->part)) return false;
  if (shgeti(r->resources, use->key) < 0) return damaged(r, "an object is missing");
  resource object = shget(r->resources, use->key);
  pose pose = pose_multiply(outer, &use->pose);
  if (!pose_is_finite(&pose)) return damaged(r, "a transform is not a number");
  if (object.mesh != NO_MESH) {
    arrput(r->model->instances, ((instance){object.mesh, pose}));
    r->drawn_triangles += (double)arrlen(r->model->meshes[object.mesh].indices) / 3;
  }
  bool added = within_limit(r->path, LIMIT_NODE_DEPTH, depth) &&
               within_limit(r->path, LIMIT_INSTANCES, (double)arrlen(r->model->instances)) &&
               within_limit(r->path, LIMIT_DRAWN_TRIANGLES, r->drawn_triangles);
  FOR_EACH (const struct use, inner, object.uses)
    added = added && add_instances(r, inner, &pose, depth + 1);
  return added;
}

bool three_mf_read(const char *path, model *out) {
  reader r = {path, out};
  if (!read_part(&r, "_rels/.rels")) return false;
  if (!r.root) return damaged(&r, "it names no model");
  arrput(out->materials, ((material){glms_vec3_one(), NO_IMAGE}));
  out->is_upright = true;
  use build = {r.root, key_of(r.root, ""), pose_identity()};
  return add_instances(&r, &build, &Y_UP_FROM_Z_UP, 0);
}
