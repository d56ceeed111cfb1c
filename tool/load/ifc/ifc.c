#include "load/ifc/ifc.h"

#include <string.h>

#include "common/limits.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/ifc/geometry.h"
#include "load/ifc/relations.h"
#include "load/weld.h"
#include "load/wholeness.h"
#include "load/within_limits.h"
#include "load/zip.h"

enum { NAME = 2, PLACEMENT = 5, SHAPE = 6 };  // Among any product's attributes.
enum { NO_MESH = -1, HEADER_BYTES = 4096, MAX_WARNINGS = 100 };

// Products that have a shape, but that are not built.
static const char NOT_MATTER[] =
    "IFCALIGNMENT* IFCANNOTATION IFCDISTRIBUTIONPORT IFCEXTERNALSPATIALELEMENT IFCGRID IFCOPENING* "
    "IFCREFERENT IFCSPACE IFCSPATIALZONE IFCSTRUCTURAL* IFCVIRTUALELEMENT IFCVOIDINGFEATURE "
    "IFCEARTHWORKSCUT IFCCHAMFEREDGEFEATURE IFCROUNDEDEDGEFEATURE";

static const char NOT_BODIES[] =
    "'Annotation' 'Axis' 'Box' 'Clearance' 'CoG' 'FootPrint' 'Lighting' 'Plan' 'Profile' "
    "'Reference' 'SurveyPoints'";

static const material PLAIN = {{{0.7F, 0.7F, 0.7F}}, NO_IMAGE};

// A pane has two surfaces, so it lets through about 80%, as clear double glazing does.
static const material GLAZING = {{{0.8F, 0.9F, 1}}, NO_IMAGE, .transparency = 0.9F};

// A representation item, where its product puts it.
typedef struct part {
  step item, style;
  frame product_from_item;
} part;

typedef struct made_mesh {
  int number;
  point origin;  // Its vertices are floats about this.
  bytes unread;
} made_mesh;

typedef struct reader {
  const char *path;
  model *model;
  geometry geometry;
  relations relations;
  struct {
    const char *key;
    int value;
  } * materials;  // A hash map, by the style's text.
  struct shared_mesh {
    struct mesh_key {
      const char *item;
      ptrdiff_t material;
    } key;
    made_mesh value;
  } * meshes;  // A hash map of those that no opening cuts.
  size_t losses, blind_windows;
  double stored_triangles, drawn_triangles;
} reader;

// Warns of what could not be read of a product, and clears that.
static void report_loss(reader *r, step product, const char *effect) {
  bytes type = step_name(product), name = step_name(step_at(product, NAME));
  bytes cause = r->geometry.unread;
  r->geometry.unread = (bytes){0};
  if (cause.at && !product.file->is_too_deep && ++r->losses <= MAX_WARNINGS)
    warning("%s: #%zu %.*s%s%.*s %s, since gnomon cannot read %.*s", r->path, product.id,
            (int)type.size, type.at, name.size ? " " : "", (int)name.size, name.at, effect,
            (int)cause.size, cause.at);
}

// A fallback is the body as triangles, for a reader that lacks its kind of surface.
static int rank_as_body(step representation) {
  step identifier = step_at(representation, 1);
  if (step_is(identifier, "'Body-FallBack'")) return 3;
  if (step_is(identifier, "'Body'")) return 2;
  return step_is(representation, "IFCSHAPEREPRESENTATION") && !step_is(identifier, NOT_BODIES);
}

static void add_parts(reader *r, step representation, part outer, part **out) {
  STEP_EACH (item, step_at(representation, 3)) {
    if (arrlen(*out) > MAX_INSTANCES) return;
    part inner = {item, item_style(&r->relations, item), outer.product_from_item};
    if (!inner.style.text) inner.style = outer.style;
    if (!step_is(item, "IFCMAPPEDITEM")) {
      arrput(*out, inner);
      continue;
    }
    step map = step_at(item, 0);
    frame mapping = frame_multiply(read_operator(&r->geometry, step_at(item, 1)),
                                   read_axes(&r->geometry, step_at(map, 0)));
    inner.product_from_item = frame_multiply(outer.product_from_item, mapping);
    add_parts(r, step_at(map, 1), inner, out);
  }
}

// A list. A product that has only a box around it has lost its body.
static part *find_parts(reader *r, step product) {
  step representations = step_at(step_at(product, SHAPE), 2);
  int best = 1;
  STEP_EACH (one, representations) best = rank_as_body(one) > best ? rank_as_body(one) : best;
  part *parts = NULL;
  STEP_EACH (one, representations)
    if (rank_as_body(one) == best)
      add_parts(r, one, (part){.product_from_item = IDENTITY_FRAME}, &parts);
  STEP_EACH (one, representations)
    if (!parts && step_is(step_at(one, 1), "'Box'"))
      cannot_read(&r->geometry, step_first(step_at(one, 3)));
  return parts;
}

static void note_faults(reader *r, step_file *file) {
  if (file->faults) cannot_read(&r->geometry, (step){0});
  file->faults = 0;
}

// An opening with only a 'Reference' shape is in its element's body already.
static void add_cutters(reader *r, step opening, frame element_from_world, face ***out) {
  geometry *g = &r->geometry;
  frame place = frame_multiply(element_from_world, read_placement(g, step_at(opening, PLACEMENT)));
  part *parts = g->unread.at ? NULL : find_parts(r, opening);
  if (!step_at(opening, SHAPE).text) cannot_read(g, (step){0});
  FOR_EACH (const part, p, parts) {
    face *solid = read_solid(g, p->item);
    frame change = frame_multiply(place, p->product_from_item);
    solid_transform(solid, &change);
    if (g->unread.at) arrfree(solid);
    if (solid) arrput(*out, solid);
  }
  arrfree(parts);
  note_faults(r, opening.file);
  report_loss(r, opening, "is not cut out");
}

// A list of solids. An element's openings also cut its parts.
static face **find_cutters(reader *r, step element, frame world_from_element) {
  face **cutters = NULL;
  for (step whole = element; whole.text && whole.depth < MAX_NODE_DEPTH;
       whole = relations_find_one(&r->relations, WHOLE_OF, whole)) {
    const step *openings = relations_find(&r->relations, OPENINGS_OF, whole);
    FOR_EACH (const step, opening, openings)
      add_cutters(r, *opening, frame_invert(world_from_element), &cutters);
  }
  return cutters;
}

static float share_at(step of, int index, double otherwise) {
  return (float)fmin(fmax(step_number(step_at(of, index), otherwise), 0), 1);
}

// A colour map gives its first colour to all its faces.
static material read_style(step style) {
  bool is_map = step_is(style, "IFCINDEXEDCOLOURMAP");
  step color = is_map ? step_first(step_at(step_at(style, 2), 0)) : step_at(style, 0);
  material m = PLAIN;
  for (int i = 0; i < 3; i++) m.color.raw[i] = share_at(color, i + !is_map, m.color.raw[i]);
  m.transparency = is_map ? 1 - share_at(style, 1, 1) : share_at(style, 1, 0);
  return m;
}

static int find_material(reader *r, step style, bool is_glazing) {
  const char *key = is_glazing ? "glazing" : style.text;
  if (hmgeti(r->materials, key) < 0) {
    hmput(r->materials, key, (int)arrlen(r->model->materials));
    arrput(r->model->materials, is_glazing ? GLAZING : read_style(style));
  }
  return hmget(r->materials, key);
}

static bool is_glass(step style) { return read_style(style).transparency > 0; }

// Frees the solid.
static made_mesh make_mesh(reader *r, face *solid, int material) {
  made_mesh made = {NO_MESH, arrlen(solid) ? *solid->corners : (point){0}, r->geometry.unread};
  vertex *corners = NULL;
  FOR_EACH (const face, f, solid)
    for (size_t last = 2; last < f->count; last++)
      for (size_t k = 0; k < 3; k++) {
        point p = times(minus(f->corners[k ? last + k - 2 : 0], made.origin), r->geometry.metres);
        arrput(corners, ((vertex){VEC3(p.x, p.y, p.z), .color = {255, 255, 255, 255}}));
      }
  arrfree(solid);
  r->stored_triangles += (double)arrlen(corners) / 3;
  if (corners) made.number = model_add_mesh(r->model, weld(corners, material));
  return made;
}

static made_mesh share_mesh(reader *r, step item, int material) {
  struct mesh_key key = {item.text, material};
  if (hmgeti(r->meshes, key) < 0) {
    bytes earlier = r->geometry.unread;
    r->geometry.unread = (bytes){0};
    face *solid = read_solid(&r->geometry, item);
    note_faults(r, item.file);
    made_mesh made = make_mesh(r, solid, material);
    hmput(r->meshes, key, made);
    r->geometry.unread = earlier;
  }
  made_mesh made = hmget(r->meshes, key);
  if (!r->geometry.unread.at) r->geometry.unread = made.unread;
  return made;
}

// In its product's frame.
static made_mesh cut_mesh(reader *r, const part *part, face **cutters, int material) {
  face *solid = read_solid(&r->geometry, part->item);
  solid_transform(solid, &part->product_from_item);
  FOR_EACH (face *, cutter, cutters)
    solid_subtract(&solid, *cutter, geometry_tolerance(&r->geometry));
  return make_mesh(r, solid, material);
}

// IFC's up is +Z, and its +Y comes to be -Z.
static void add_instance(reader *r, made_mesh mesh, frame f) {
  if (mesh.number == NO_MESH) return;
  point at = times(frame_apply(&f, mesh.origin), r->geometry.metres);
  pose pose = {
      {.col = {VEC3(f.x.x, f.x.z, -f.x.y), VEC3(f.y.x, f.y.z, -f.y.y), VEC3(f.z.x, f.z.z, -f.z.y)}},
      {{at.x, at.z, 0 - at.y}}};
  const struct mesh *made = &r->model->meshes[mesh.number];
  if (!pose_is_finite(&pose) || !isfinite(extent_radius(made->bounds))) {
    cannot_read(&r->geometry, (step){0});
    return;
  }
  arrput(r->model->instances, ((instance){mesh.number, pose}));
  r->drawn_triangles += (double)arrlen(made->indices) / 3;
}

// A window that says nothing of its glass is glass wherever it has no style of its own.
static void add_body(reader *r, step element, const part *parts, frame place, face **cutters) {
  step usual = element_style(&r->relations, element);
  bool lacks_glass = step_is(element, "IFCWINDOW IFCWINDOWSTANDARDCASE"), has_bare_part = false;
  FOR_EACH (const part, p, parts) {
    lacks_glass &= !is_glass(p->style.text ? p->style : usual);
    has_bare_part |= !p->style.text;
  }
  r->blind_windows += parts && lacks_glass && !has_bare_part;
  FOR_EACH (const part, p, parts) {
    int material =
        find_material(r, p->style.text ? p->style : usual, lacks_glass && !p->style.text);
    if (cutters)
      add_instance(r, cut_mesh(r, p, cutters, material), place);
    else
      add_instance(r, share_mesh(r, p->item, material),
                   frame_multiply(place, p->product_from_item));
  }
}

static void add_element(reader *r, step element) {
  ptrdiff_t before = arrlen(r->model->instances);
  frame place = read_placement(&r->geometry, step_at(element, PLACEMENT));
  note_faults(r, element.file);
  if (!r->geometry.unread.at) {
    face **cutters = find_cutters(r, element, place);
    part *parts = find_parts(r, element);
    note_faults(r, element.file);
    add_body(r, element, parts, place, cutters);
    note_faults(r, element.file);
    FOR_EACH (face *, cutter, cutters) arrfree(*cutter);
    arrfree(cutters);
    arrfree(parts);
  }
  report_loss(r, element, arrlen(r->model->instances) > before ? "is incomplete" : "is left out");
}

static bool is_within_limits(const reader *r, const step_file *file) {
  return within_limit(r->path, LIMIT_NODE_DEPTH, file->is_too_deep ? INFINITY : 0) &&
         within_limit(r->path, LIMIT_STORED_TRIANGLES, r->stored_triangles) &&
         within_limit(r->path, LIMIT_DRAWN_TRIANGLES, r->drawn_triangles) &&
         within_limit(r->path, LIMIT_INSTANCES, (double)arrlen(r->model->instances));
}

// Products are known by their attributes, so that a later schema's are too.
static bool is_element(step entity) {
  if (!step_is(step_first(entity), "'*") || step_is(entity, NOT_MATTER)) return false;
  step shape = step_at(entity, SHAPE);
  return step_is(shape, "IFCPRODUCTDEFINITIONSHAPE") ||
         (shape.id && !shape.text && step_is(step_at(entity, PLACEMENT), "IFCLOCALPLACEMENT"));
}

// Returns a list of the elements.
static step *survey(reader *r, step_file *file) {
  step *elements = NULL;
  for (size_t i = 0; i < arrlenu(file->entities); i++) {
    step entity = step_entity_at(file, i);
    if (step_is(entity, "IFCPROJECT")) read_units(&r->geometry, entity);
    if (is_element(entity)) arrput(elements, entity);
    relations_add(&r->relations, entity);
  }
  file->faults = 0;
  if (!isnormal(r->geometry.metres) || r->geometry.metres < 0) {
    warning("%s states no unit of length, so it is taken to be in metres", r->path);
    r->geometry.metres = 1;
  }
  return elements;
}

bool ifc_is(const char *path, bytes file) {
  size_t size = file.size < HEADER_BYTES ? file.size : HEADER_BYTES;
  return path_has_extension(path, ".ifc .ifczip") ||
         (bytes_start_with(file, "ISO-10303-21") && memmem(file.at, size, "'IFC", strlen("'IFC")));
}

bool ifc_read(const char *path, bytes file, model *out) {
  if (is_zip(file) && !(file = zip_read(path, "*.ifc")).at) return false;
  step_file text;
  if (!step_open(file, &text))
    return text.entities
               ? cut_short(path)
               : complain("%s holds no IFC entities; export it again, as .ifc text", path);
  reader r = {path, out, {.radians = 1}};
  out->is_upright = true;
  step *elements = survey(&r, &text);
  FOR_EACH (const step, element, elements) {
    add_element(&r, *element);
    if (!is_within_limits(&r, &text)) return false;
  }
  if (r.losses > MAX_WARNINGS)
    warning("%s has lost %zu more elements or openings", path, r.losses - MAX_WARNINGS);
  if (r.blind_windows)
    warning("%s has %zu windows with no transparent part, which keep the light out", path,
            r.blind_windows);
  return true;
}
