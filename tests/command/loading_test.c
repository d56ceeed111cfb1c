// What files say is what is loaded, above all where Assimp alone would get it wrong.
#include <cjson/cJSON.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>
#include <webp/encode.h>

#include "common/limits.h"
#include "common/memory.h"
#include "draco_grid.h"
#include "draft.h"
#include "load/posing.h"
#include "support/check.h"

#define PLAIN_MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "

static const float TRIANGLE[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static void add_triangle(void) {
  draft_accessor("VEC3", DRAFT_FLOAT, 3, TRIANGLE, sizeof TRIANGLE);
}

static model *loaded(const char *members) {
  model *model = draft_load_gltf(members);
  assert_non_null(model);
  return model;
}

static void assert_refused(const char *members, const char *text) {
  assert_null(draft_load_gltf(members));
  assert_said(text);
}

static void assert_at(place at, vec3s wanted) {
  for (int i = 0; i < 3; i++) assert_near(at.at[i], wanted.raw[i], 1e-4);
}

// Where the corner that is (1, 0, 0) in TRIANGLE has got to.
static place tip_of(const model *model, int number) {
  const instance *instance = &model->instances[number];
  const mesh *mesh = &model->meshes[instance->mesh];
  return pose_apply(
      &instance->pose,
      place_plus((place){{0}}, instance_vertex(model, instance, mesh->indices[1]).position));
}

static place tip_at(model *model, int clip, double seconds) {
  changes changes = model_pose(model, clip, seconds);
  changes_destroy(&changes);
  return tip_of(model, 0);
}

TEST(copies_are_placed_within_their_node) {
  add_triangle();
  DRAFT_FLOATS("VEC3", 2, 0, 0, 1, 0, 0, 2);
  DRAFT_FLOATS("VEC3", 2, 1, 1, 1, 3, 3, 3);
  model *model =
      loaded(PLAIN_MESH
             "'nodes': [{'mesh': 0, 'translation': [0, 5, 0], 'extensions': "
             "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, 'SCALE': 2}}}}]");
  assert_int_equal(arrlen(model->instances), 2);
  assert_at(tip_of(model, 0), VEC3(1, 5, 1));
  assert_at(tip_of(model, 1), VEC3(3, 5, 2));
}

static model *load_with_material(const char *material) {
  char members[1024];
  snprintf(members, sizeof members,
           "'nodes': [{'mesh': 0}], 'materials': [{}, %s], 'meshes': [{'primitives': ["
           "  {'attributes': {'POSITION': 0, 'COLOR_0': 1}, 'material': 1},"
           "  {'attributes': {'POSITION': 0}, 'material': 0}]}],"
           "'extensionsUsed': ['KHR_materials_transmission']",
           material);
  return loaded(members);
}

static const material *first_material(const char *material) {
  const model *model = load_with_material(material);
  return &model->materials[model->meshes[model->instances->mesh].material];
}

TEST(glass_is_read_and_vertex_alpha_cuts) {
  add_triangle();
  DRAFT_FLOATS("VEC4", 3, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1);
  const char *dim = "{'extensions': {'KHR_materials_transmission': {'transmissionFactor': 0.2}}}";
  assert_near(first_material(dim)->transmission, 0.2, 1e-6);
  const material *blended = first_material(
      "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.3]}}");
  assert_true(blended->blends);
  assert_near(blended->transparency, 0.7, 1e-6);
  const model *masked = load_with_material("{'alphaMode': 'MASK', 'alphaCutoff': 0.25}");
  const mesh *mesh = &masked->meshes[masked->instances->mesh];
  assert_near(masked->materials[mesh->material].cutoff, 0.25, 1e-6);
  assert_int_equal(mesh->vertices[mesh->indices[1]].color[3], 0);
}

TEST(quantized_positions_keep_their_values) {
  const uint16_t corners[] = {0, 0, 0, 13107, 0, 0, 0, 13107, 0};
  const char *members =
      PLAIN_MESH "'nodes': [{'mesh': 0}], 'extensionsRequired': ['KHR_mesh_quantization']";
  draft_accessor("VEC3", DRAFT_UNSIGNED_SHORT, 3, corners, sizeof corners);
  assert_at(tip_of(loaded(members), 0), VEC3(13107, 0, 0));
  cJSON_AddTrueToObject(draft_latest("accessors"), "normalized");
  assert_at(tip_of(loaded(members), 0), VEC3(0.2, 0, 0));
}

TEST(meshopt_data_is_unpacked) {
  unsigned char packed[1024];
  size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, TRIANGLE, 3, 3 * sizeof(float));
  draft_accessor("VEC3", DRAFT_FLOAT, 3, packed, size);
  char *how = text_of(
      "{'EXT_meshopt_compression': {'buffer': 0, 'byteLength': %zu, 'byteStride': 12, 'count': 3, "
      "'mode': 'ATTRIBUTES'}}",
      size);
  cJSON *view = draft_latest("bufferViews");
  cJSON_AddItemToObject(view, "extensions", draft_parse(how));
  cJSON_SetNumberValue(cJSON_GetObjectItem(view, "byteLength"), (double)sizeof TRIANGLE);
  free(how);
  assert_at(tip_of(loaded(PLAIN_MESH "'nodes': [{'mesh': 0}]"), 0), VEC3(1, 0, 0));
}

// A square of `side` vertices each way, a unit apart. The accessors have no data of their own.
static model *load_draco_grid(int side, int index_type, bool is_quantized, size_t lost_bytes) {
  size_t size = 0;
  char *packed = draco_grid(side, is_quantized, &size);
  draft_accessor("VEC3", is_quantized ? DRAFT_UNSIGNED_SHORT : DRAFT_FLOAT, side * side, packed,
                 size - lost_bytes);
  free(packed);
  cJSON *view = cJSON_DetachItemFromObject(draft_latest("accessors"), "bufferView");
  draft_accessor("SCALAR", index_type, 6 * (side - 1) * (side - 1), "", 0);
  cJSON_DeleteItemFromObject(draft_latest("accessors"), "bufferView");
  char *members = text_of(
      "'extensionsRequired': ['KHR_draco_mesh_compression'], 'nodes': [{'mesh': 0}], 'meshes': ["
      "  {'primitives': [{'attributes': {'POSITION': %d}, 'indices': %d, 'extensions':"
      "    {'KHR_draco_mesh_compression': {'bufferView': %d, 'attributes': {'POSITION': 0}}}}]}]",
      view->valueint, view->valueint + 1, view->valueint);
  model *model = draft_load_gltf(members);
  free(members);
  cJSON_Delete(view);
  return model;
}

TEST(draco_data_is_unpacked_whatever_its_types) {
  assert_near(measure(load_draco_grid(3, DRAFT_UNSIGNED_SHORT, false, 0)).area, 4, 0);
  assert_near(measure(load_draco_grid(3, DRAFT_UNSIGNED_INT, true, 0)).area, 4, 0);
  const model *model = load_draco_grid(260, DRAFT_UNSIGNED_INT, false, 0);
  assert_near(measure(model).area, 259 * 259, 0);
  assert_true(arrlen(model->meshes->vertices) > UINT16_MAX);
  assert_silent();
  assert_null(load_draco_grid(9, DRAFT_UNSIGNED_INT, false, 100));
  assert_said("damaged");
}

TEST(a_hidden_node_hides_its_meshes_and_lights_but_not_its_cameras) {
  add_triangle();
  const model *model = loaded(
      PLAIN_MESH
      "'extensionsRequired': ['KHR_node_visibility'], 'nodes': [{'children': [1, 3]},"
      "  {'mesh': 0, 'children': [2], 'extensions': {'KHR_node_visibility': {'visible': false}}},"
      "  {'mesh': 0, 'camera': 0, 'extensions': {'KHR_node_visibility': {'visible': true},"
      "    'KHR_lights_punctual': {'light': 0}}},"
      "  {'mesh': 0, 'translation': [0, 0, 3], 'extensions': {'KHR_node_visibility': {}}}],"
      "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 1}}],"
      "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}");
  assert_bounds(model, VEC3(0, 0, 3), VEC3(1, 1, 3));
  assert_int_equal(arrlen(model->lights), 0);
  assert_int_equal(arrlen(model->cameras), 1);
  assert_silent();
}

TEST(an_unread_extension_is_named_unless_it_changes_no_shadow) {
  add_triangle();
  loaded(PLAIN_MESH "'nodes': [{'mesh': 0}], 'extensionsUsed': ['KHR_materials_sheen']");
  assert_silent();
  loaded(PLAIN_MESH "'nodes': [{'mesh': 0}], 'extensionsUsed': ['KHR_animation_pointer']");
  assert_said("warning: model.gltf uses the extension KHR_animation_pointer");
  assert_refused(PLAIN_MESH "'nodes': [{'mesh': 0}], 'extensionsRequired': ['ACME_lathe']",
                 "needs the extension ACME_lathe");
}

TEST(skins_that_share_a_mesh_stay_apart_and_blend_their_joints) {
  const uint8_t joints[] = {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0};
  add_triangle();
  draft_accessor("VEC4", DRAFT_UNSIGNED_BYTE, 3, joints, sizeof joints);
  DRAFT_FLOATS("VEC4", 3, 1, 0, 0, 0, 0.75F, 0.25F, 0, 0, 1, 0, 0, 0);
  DRAFT_FLOATS("SCALAR", 2, 0, 2);
  DRAFT_FLOATS("VEC3", 2, 0, 4, 0, 0, 12, 0);
  model *model = loaded(
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': "
      "2}}]}],"
      "'nodes': [{'children': [1, 2, 3, 4, 5]}, {'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]},"
      "  {'mesh': 0, 'skin': 1}, {}, {'translation': [0, 4, 0]}, {'translation': [0, 0, 8]}],"
      "'skins': [{'joints': [3, 4]}, {'joints': [3, 5]}],"
      "'animations': [{'samplers': [{'input': 3, 'output': 4}],"
      "  'channels': [{'sampler': 0, 'target': {'node': 4, 'path': 'translation'}}]}]");
  assert_int_equal(arrlen(model->meshes), 1);
  assert_at(tip_of(model, 0), VEC3(1, 1, 0));
  assert_at(tip_at(model, 0, 1), VEC3(1, 2, 0));
  assert_at(tip_of(model, 1), VEC3(1, 0, 2));
  assert_at(tip_at(model, REST_POSE, 0), VEC3(1, 1, 0));
}

// With five joints, a vertex is past what a mesh's skin holds. The morph comes before the joints.
TEST(a_skin_takes_morphs_and_any_number_of_joints) {
  const uint8_t joints[] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, more[12] = {4, [4] = 4, [8] = 4};
  add_triangle();
  draft_accessor("VEC4", DRAFT_UNSIGNED_BYTE, 3, joints, sizeof joints);
  DRAFT_FLOATS("VEC4", 3, 1, 0, 0, 0, 0.125F, 0.125F, 0.125F, 0.125F, 1, 0, 0, 0);
  draft_accessor("VEC4", DRAFT_UNSIGNED_BYTE, 3, more, sizeof more);
  DRAFT_FLOATS("VEC4", 3, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0, 0, 0);
  DRAFT_FLOATS("VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 0, 0);
  model *model = loaded(
      "'meshes': [{'weights': [1], 'primitives': ["
      "  {'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}, 'targets': [{'POSITION': "
      "5}]},"
      "  {'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, 'WEIGHTS_1': "
      "4},"
      "   'targets': [{'POSITION': 5}]}]}],"
      "'nodes': [{'children': [1, 2, 3, 4, 5, 6]}, {'mesh': 0, 'skin': 0}, {}, {}, {},"
      "  {'scale': [5, 1, 1]}, {'translation': [0, 6, 0]}],"
      "'skins': [{'joints': [2, 3, 4, 5, 6]}]");
  assert_at(tip_of(model, 0), VEC3(4, 0, 0));
  assert_at(tip_of(model, 1), VEC3(3, 3, 0));
}

TEST(morphs_rest_at_their_weights_and_follow_a_clip) {
  add_triangle();
  DRAFT_FLOATS("VEC3", 3, 0, 0, 0, 0, 2, 0, 0, 0, 0);
  DRAFT_FLOATS("VEC3", 3, 0, 0, 0, 0, 0, 4, 0, 0, 0);
  DRAFT_FLOATS("SCALAR", 2, 0, 1);
  DRAFT_FLOATS("SCALAR", 4, 1, 0, 0, 1);
  model *model = loaded(
      "'meshes': [{'weights': [0.5, 0], 'primitives': [{'attributes': {'POSITION': 0},"
      "  'targets': [{'POSITION': 1}, {'POSITION': 2}]}]}], 'nodes': [{'mesh': 0}],"
      "'animations': [{'samplers': [{'input': 3, 'output': 4}],"
      "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}]");
  assert_at(tip_of(model, 0), VEC3(1, 1, 0));
  assert_at(tip_at(model, 0, 0.25), VEC3(1, 1.5, 1));
}

#define CLIP(output, curve, path)                                              \
  "{'samplers': [{'input': 1, 'output': " #output ", 'interpolation': '" curve \
  "'}],"                                                                       \
  " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}"

TEST(keys_are_joined_by_lines_steps_curves_and_arcs) {
  add_triangle();
  DRAFT_FLOATS("SCALAR", 2, 0, 2);
  DRAFT_FLOATS("VEC3", 2, 0, 0, 0, 0, 8, 0);
  DRAFT_FLOATS("VEC3", 6, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0);
  DRAFT_FLOATS("VEC4", 2, 0, 0, 0, 1, 0, 0, -sinf(GLM_PIf / 3), -0.5F);  // 120°, negated.
  // clang-format off
  model *model = loaded(PLAIN_MESH "'nodes': [{'mesh': 0}], 'animations': ["
                        CLIP(2, "LINEAR", "translation") "," CLIP(2, "STEP", "translation") ","
                        CLIP(3, "CUBICSPLINE", "translation") "," CLIP(4, "LINEAR", "rotation") "]");
  // clang-format on
  assert_at(tip_at(model, 0, 0.5), VEC3(1, 2, 0));
  assert_at(tip_at(model, 0, 2), VEC3(1, 8, 0));
  assert_at(tip_at(model, 0, 4.5), VEC3(1, 2, 0));
  assert_at(tip_at(model, 1, 1.9), VEC3(1, 0, 0));
  assert_at(tip_at(model, 2, 0.5), VEC3(1, 8 * 5.0 / 32, 2 * 4 * 9.0 / 64));
  assert_at(tip_at(model, 3, 0.5), VEC3(sqrt(0.75), 0.5, 0));
}

TEST(gltf_cameras_and_lights_are_as_written) {
  add_triangle();
  model *model =
      loaded(PLAIN_MESH
             "'nodes': [{'mesh': 0, 'children': [1, 2, 3]},"
             "  {'name': 'Front', 'camera': 0, 'translation': [1, 2, 3]},"
             "  {'extensions': {'KHR_lights_punctual': {'light': 0}}, 'translation': [0, 7, 0],"
             "   'rotation': [-0.70710678, 0, 0, 0.70710678]},"
             "  {'extensions': {'KHR_lights_punctual': {'light': 1}}}],"
             "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'aspectRatio': 2, "
             "'znear': 1}}],"
             "'extensions': {'KHR_lights_punctual': {'lights': ["
             "  {'type': 'spot', 'intensity': 800, 'range': 9, 'spot': {'outerConeAngle': 0.25}},"
             "  {'type': 'point', 'intensity': 200}]}}");
  assert_string_equal(model->cameras->name.text, "Front");
  assert_at(model->cameras->eye, VEC3(1, 2, 3));
  assert_near(model->cameras->fov, glm_deg(0.5F), 1e-4);
  assert_at(light_position(model->lights), VEC3(0, 7, 0));
  assert_near(light_direction(model->lights).y, -1.0, 1e-5);
  assert_near(model->lights->desc.cone_degrees, glm_deg(0.5F), 1e-4);
  assert_near(model->lights->desc.range, 9, 0);
  assert_near(model->lights[1].color.r / model->lights[0].color.r, 0.25, 1e-6);
}

TEST(collada_cameras_and_lights_are_as_written) {
  const char text[] =
      "<COLLADA version='1.4.1'><library_cameras>"
      "<camera id='a'><optics><technique_common><perspective><yfov> 25 </yfov>"
      "<aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera>"
      "<camera id='b' name='b'><optics><technique_common><orthographic><xmag sid='x'>600</xmag>"
      "<aspect_ratio>1.5</aspect_ratio></orthographic></technique_common></optics></camera>"
      "</library_cameras><library_lights><light id='l'><technique_common><spot>"
      "<color>\n 1 1 1 </color><falloff_angle>45</falloff_angle>"
      "<falloff_exponent>0.15</falloff_exponent></spot></technique_common></light></library_lights>"
      "<library_geometries><geometry id='g'><mesh><source id='s'>"
      "<float_array id='f' count='9'> 0 0 0 1 0 0 0 1 0 </float_array><technique_common>"
      "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/>"
      "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
      "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"
      "<polygons count='1'><input semantic='VERTEX' source='#v' offset='0'/><p> 0 1 2 </p>"
      "</polygons></mesh></geometry></library_geometries><library_visual_scenes>"
      "<visual_scene id='w'><node id='A'><instance_camera url='#a'/></node>"
      "<node id='B'><instance_camera url='#b'/></node><node id='L'><instance_light "
      "url='#l'/></node>"
      "<node id='G'><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
      "<scene><instance_visual_scene url='#w'/></scene></COLLADA>";
  const model *model = draft_load_text("model.dae", text);
  assert_non_null(model);
  assert_at(tip_of(model, 0), VEC3(1, 0, 0));
  assert_near(model->cameras[0].fov, 25, 1e-3);
  assert_near(model->cameras[1].ortho, 800, 1e-3);
  assert_near(model->lights->desc.cone_degrees, 45, 1e-3);
}

// An uncompressed grey TGA, one pixel high.
static void write_texture(const char *name, int width) {
  enum { HEADER_BYTES = 18 };
  uint8_t file[HEADER_BYTES + MAX_TEXTURE_SIDE + 1] = {
      [2] = 3, [12] = (uint8_t)width, (uint8_t)(width >> 8), 1, 0, 8};
  draft_write(name, file, HEADER_BYTES + (size_t)width);
}

TEST(a_texture_is_found_or_missed_or_past_the_limit) {
  const char *members =
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
      "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
      "'textures': [{'source': 0}], 'images': [{'uri': 'my%20skin.tga'}], 'nodes': [{'mesh': 0}]";
  add_triangle();
  assert_null(loaded(members)->images);
  assert_said("warning: the texture my%20skin.tga is missing");
  write_texture("my skin.tga", MAX_TEXTURE_SIDE);
  assert_int_equal(loaded(members)->images->width, MAX_TEXTURE_SIDE);
  write_texture("my skin.tga", MAX_TEXTURE_SIDE + 1);
  assert_refused(members, "limit of 16384 pixels");
}

#define CARD(texture)                                                                            \
  "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], 'materials': [" \
  "  {'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"        \
  "'images': [{'uri': 'plain.tga'}, {'uri': 'cut.webp'}], 'nodes': [{'mesh': 0}],"               \
  "'textures': [" texture "]"

TEST(a_webp_texture_is_read_and_an_unknown_kind_is_named) {
  const uint8_t top_then_bottom[] = {10, 20, 30, 255, 40, 50, 60, 9};
  uint8_t *file = NULL;
  size_t size = WebPEncodeLosslessRGBA(top_then_bottom, 1, 2, 4, &file);
  draft_write("cut.webp", file, size);
  WebPFree(file);
  write_texture("plain.tga", 3);
  add_triangle();
  const model *model = loaded(CARD("{'extensions': {'EXT_texture_webp': {'source': 1}}}"));
  assert_memory_equal(model->images->pixels, top_then_bottom + 4, 4);
  assert_memory_equal(model->images->pixels + 4, top_then_bottom, 4);
  assert_near(model->materials[model->meshes->material].cutoff, 0.5, 0);
  model = loaded(CARD("{'source': 0, 'extensions': {'EXT_texture_webp': {'source': 1}}}"));
  assert_int_equal(model->images->height, 2);
  model = loaded(CARD("{'source': 0, 'extensions': {'KHR_texture_basisu': {'source': 1}}}"));
  assert_int_equal(model->images->width, 3);
  assert_silent();
  assert_null(loaded(CARD("{'extensions': {'KHR_texture_basisu': {'source': 1}}}"))->images);
  assert_said("has KHR_texture_basisu textures");
}

static model *load_ply(const char *comment, const char *face) {
  char *text = text_of(
      "ply\nformat ascii 1.0 \nelement vertex 3\nproperty float x\n%s\nproperty float y\n"
      "property float z\nproperty float s\nproperty float t\nelement face 1\n"
      "property list uchar int vertex_indices\nend_header \n0 0 0 0 0\n\n1 0 0 1 0\n0 2 0 0 1\n%s",
      comment, face);
  model *model = draft_load_text("model.ply", text);
  free(text);
  return model;
}

TEST(a_ply_header_may_be_untidy_but_its_last_face_must_be_whole) {
  const char *const comments[] = {"comment TextureFile a b.tga", "comment TextureFile a b.tga \t",
                                  " comment  texturefile \"a b.tga\" \r",
                                  "comment face 7\nobj_info x\n\ncomment TextureFile a b.tga"};
  write_texture("a b.tga", 3);
  for (size_t i = 0; i < COUNT_OF(comments); i++) {
    const model *model = load_ply(comments[i], "3 0 1 2");
    assert_bounds(model, VEC3(0, 0, 0), VEC3(1, 2, 0));
    assert_int_equal(arrlen(model->images), 1);
    assert_silent();
  }
  assert_null(load_ply("comment", "3 0 1"));
  assert_said("cut short");
}

#define HALF_A_SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1 2 3\n"

TEST(an_obj_that_stops_within_a_line_is_refused) {
  const char *const ends[] = {"f",
                              "f 1 3",
                              "f 1 3 \r\n",
                              "f 1/1 3/1 4",
                              "f 1//1 3//1 4//",
                              "f 1/1/1 3/1/1 4/1",
                              "f 1 3 4 \\",
                              "f -1 -2 -",
                              "v 1 2",
                              "v 1 2 3e",
                              "vn 0",
                              "vt"};
  for (size_t i = 0; i < COUNT_OF(ends); i++) {
    char text[128];
    snprintf(text, sizeof text, HALF_A_SQUARE "%s", ends[i]);
    assert_null(draft_load_text("model.obj", text));
    assert_said("cut short");
  }
  assert_near(measure(draft_load_text("model.obj", HALF_A_SQUARE "f 1 3 1")).area, 0.5, 0);
  assert_said("may be cut short");
  assert_near(measure(draft_load_text("model.obj", HALF_A_SQUARE "f 1 3 -1")).area, 1, 0);
  assert_silent();
}

static model *load_3mf(const char *root) {
  draft_write_zip(
      "model.3mf",
      (const char *[]){
          "_rels/.rels",
          "<Relationships><Relationship Target='/3D/main.model' "
          "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>",
          "3D/main.model", root, "3D/Objects/part.model",
          "<model><resources><m:colorgroup id='2'><m:color color='#000000'/>"
          "<m:color color='#FF000080'/></m:colorgroup><object id='1' pid='2' pindex='1'><mesh>"
          "<vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
          "<vertex x='0' y='2' z='3'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/>"
          "</triangles></mesh></object></resources><build/></model>",
          NULL});
  return draft_load("model.3mf");
}

#define BUILD_OF(component)                                 \
  "<model><resources><object id='1'><components>" component \
  "</components></object></resources>"                      \
  "<build><item objectid='1' transform='0 2 0 -2 0 0 0 0 2 10 0 0'/></build></model>"

TEST(a_3mf_is_upright_with_its_parts_in_place) {
  const model *model =
      load_3mf(BUILD_OF("<component p:path='/3D/Objects/part.model' objectid='1' transform='1 0 0 "
                        "0 1 0 0 0 1 0 0 5'/>"));
  assert_bounds(model, VEC3(6, 10, -2), VEC3(10, 16, 0));
  assert_memory_equal(model->meshes->vertices->color, ((uint8_t[]){255, 0, 0, 255}), 4);
  assert_true(model->is_upright);
  assert_null(load_3mf(BUILD_OF("<component objectid='7'/>")));
  assert_said("an object is missing");
  assert_null(load_3mf(BUILD_OF("<component objectid='1'/>")));
  assert_said("limit of 1000 levels");
}

#define SHELLS(indices)                                    \
  "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["    \
  "  {'attributes': {'POSITION': 0}, 'indices': 1},"       \
  "  {'attributes': {'POSITION': 0}, 'indices': " #indices \
  ", 'material': 0},"                                      \
  "  {'attributes': {'POSITION': 3}, 'material': 0}]}],"   \
  "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0.01, 0.01, 0.01, 1]}}]"

TEST(a_black_material_is_left_out_only_if_it_is_inside_out) {
  const uint8_t outwards[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
                inwards[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
  DRAFT_FLOATS("VEC3", 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
  draft_accessor("SCALAR", DRAFT_UNSIGNED_BYTE, 12, outwards, sizeof outwards);
  draft_accessor("SCALAR", DRAFT_UNSIGNED_BYTE, 12, inwards, sizeof inwards);
  add_triangle();
  assert_int_equal(model_count_triangles(loaded(SHELLS(1))), 9);
  assert_int_equal(model_count_triangles(loaded(SHELLS(2))), 4);
  assert_said("outlines");
}

static model *load_chain(int depth) {
  char *members = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&members, &size);
  fputs(PLAIN_MESH "'nodes': [", out);
  for (int i = 1; i < depth; i++) fprintf(out, "{'children': [%d], 'translation': [0, 1, 0]},", i);
  fputs("{'mesh': 0}]", out);
  fclose(out);
  model *model = draft_load_gltf(members);
  free(members);
  return model;
}

TEST(nodes_nest_as_far_as_the_limit) {
  add_triangle();
  const model *model = load_chain(MAX_NODE_DEPTH);
  assert_non_null(model);
  assert_at(tip_of(model, 0), VEC3(1, MAX_NODE_DEPTH - 1, 0));
  assert_null(load_chain(MAX_NODE_DEPTH + 1));
  assert_said("limit of 1000 levels");
}

// The data is not there, so these can only be refused before it is read.
TEST(counts_past_the_limits_are_refused_unread) {
  add_triangle();
  draft_accessor("VEC3", DRAFT_FLOAT, MAX_INSTANCES + 1, TRIANGLE, sizeof TRIANGLE);
  assert_refused(PLAIN_MESH
                 "'nodes': [{'mesh': 0, 'extensions': "
                 "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}}]",
                 "limit of 2000000 objects");
  draft_accessor("VEC3", DRAFT_FLOAT, 3 * (MAX_STORED_TRIANGLES + 1), TRIANGLE, sizeof TRIANGLE);
  assert_refused(
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 2}}]}], 'nodes': [{'mesh': 0}]",
      "limit of 50000000 triangles");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAFT_TEST(copies_are_placed_within_their_node),
      DRAFT_TEST(glass_is_read_and_vertex_alpha_cuts),
      DRAFT_TEST(quantized_positions_keep_their_values),
      DRAFT_TEST(meshopt_data_is_unpacked),
      DRAFT_TEST(draco_data_is_unpacked_whatever_its_types),
      DRAFT_TEST(a_hidden_node_hides_its_meshes_and_lights_but_not_its_cameras),
      DRAFT_TEST(an_unread_extension_is_named_unless_it_changes_no_shadow),
      DRAFT_TEST(skins_that_share_a_mesh_stay_apart_and_blend_their_joints),
      DRAFT_TEST(a_skin_takes_morphs_and_any_number_of_joints),
      DRAFT_TEST(morphs_rest_at_their_weights_and_follow_a_clip),
      DRAFT_TEST(keys_are_joined_by_lines_steps_curves_and_arcs),
      DRAFT_TEST(gltf_cameras_and_lights_are_as_written),
      DRAFT_TEST(collada_cameras_and_lights_are_as_written),
      DRAFT_TEST(a_texture_is_found_or_missed_or_past_the_limit),
      DRAFT_TEST(a_webp_texture_is_read_and_an_unknown_kind_is_named),
      DRAFT_TEST(a_ply_header_may_be_untidy_but_its_last_face_must_be_whole),
      DRAFT_TEST(an_obj_that_stops_within_a_line_is_refused),
      DRAFT_TEST(a_3mf_is_upright_with_its_parts_in_place),
      DRAFT_TEST(a_black_material_is_left_out_only_if_it_is_inside_out),
      DRAFT_TEST(nodes_nest_as_far_as_the_limit),
      DRAFT_TEST(counts_past_the_limits_are_refused_unread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
