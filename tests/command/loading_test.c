// What files say is what is loaded, above all where Assimp alone would get it wrong.
#include <cjson/cJSON.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/messages.h"
#include "draft.h"
#include "load/posing.h"
#include "support/check.h"

#define DRAFT_TEST(name) cmocka_unit_test_setup_teardown(name, draft_set_up, draft_tear_down)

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

static void assert_said(const char *text) {
  if (!strstr(latest_message(), text)) fail_msg("no \"%s\" in \"%s\"", text, latest_message());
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
  return pose_apply(&instance->pose,
                    place_plus((place){{0}}, mesh->vertices[mesh->indices[1]].position));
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
  assert_at(tip_of(model, 0), VEC3(1, 1, 0));
  assert_at(tip_at(model, 0, 1), VEC3(1, 2, 0));
  assert_at(tip_of(model, 1), VEC3(1, 0, 2));
  assert_at(tip_at(model, REST_POSE, 0), VEC3(1, 1, 0));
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
  draft_write("model.dae", text, strlen(text));
  const model *model = draft_load("model.dae");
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
      DRAFT_TEST(skins_that_share_a_mesh_stay_apart_and_blend_their_joints),
      DRAFT_TEST(morphs_rest_at_their_weights_and_follow_a_clip),
      DRAFT_TEST(keys_are_joined_by_lines_steps_curves_and_arcs),
      DRAFT_TEST(gltf_cameras_and_lights_are_as_written),
      DRAFT_TEST(collada_cameras_and_lights_are_as_written),
      DRAFT_TEST(a_texture_is_found_or_missed_or_past_the_limit),
      DRAFT_TEST(a_black_material_is_left_out_only_if_it_is_inside_out),
      DRAFT_TEST(nodes_nest_as_far_as_the_limit),
      DRAFT_TEST(counts_past_the_limits_are_refused_unread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
