#include "load/figure.h"

#include "common/memory.h"
#include "load/shapes.h"

enum { SIDES = 21, GAIT_KEYS = 16 };

// The limbs' bones come again for the other side. Each bone of a chain follows its parent.
enum { PELVIS, CHEST, HEAD, THIGH, SHIN, FOOT, UPPER_ARM, FOREARM, HAND, LEFT_BONES };
enum { LIMB_BONES = LEFT_BONES - THIGH, BONES = LEFT_BONES + LIMB_BONES, NO_BONE = -1 };

typedef struct bone {
  int parent;
  vec3s pivot;
} bone;

static const bone LEFT_SKELETON[LEFT_BONES] = {
    [PELVIS] = {NO_BONE, {{0, 0.95F, 0}}},     [CHEST] = {PELVIS, {{0, 1.12F, 0}}},
    [HEAD] = {CHEST, {{0, 1.52F, 0}}},         [THIGH] = {PELVIS, {{0.09F, 0.9F, 0}}},
    [SHIN] = {THIGH, {{0.09F, 0.5F, 0}}},      [FOOT] = {SHIN, {{0.09F, 0.11F, 0}}},
    [UPPER_ARM] = {CHEST, {{0.2F, 1.42F, 0}}}, [FOREARM] = {UPPER_ARM, {{0.24F, 1.13F, 0}}},
    [HAND] = {FOREARM, {{0.25F, 0.88F, 0}}}};

// The skin passes from a bone to its child within this height of their pivot.
static const float BLEND = 0.05F;

typedef enum cloth { SKIN, HAIR, SHIRT, TROUSERS, SHOES } cloth;

// A level ellipse. A part's rings run upwards, from one point to another.
typedef struct ring {
  float x, y, z, half_width, half_depth;
  cloth cloth;
} ring;

// clang-format off
static const ring TRUNK[] = {
    {0, 0.82F, 0, 0, 0, TROUSERS},                {0, 0.85F, 0, 0.13F, 0.08F, TROUSERS},
    {0, 0.92F, -0.01F, 0.175F, 0.11F, TROUSERS},  {0, 0.97F, -0.01F, 0.17F, 0.11F, TROUSERS},
    {0, 0.975F, 0, 0.18F, 0.12F, SHIRT},          {0, 1.08F, 0, 0.16F, 0.11F, SHIRT},
    {0, 1.18F, 0.005F, 0.165F, 0.115F, SHIRT},    {0, 1.3F, 0.01F, 0.185F, 0.125F, SHIRT},
    {0, 1.4F, 0, 0.195F, 0.11F, SHIRT},           {0, 1.455F, -0.005F, 0.17F, 0.08F, SHIRT},
    {0, 1.49F, -0.005F, 0.065F, 0.06F, SHIRT},    {0, 1.495F, 0, 0.048F, 0.05F, SKIN},
    {0, 1.53F, 0.005F, 0.048F, 0.052F, SKIN},     {0, 1.545F, 0.02F, 0.06F, 0.075F, SKIN},
    {0, 1.585F, 0.02F, 0.075F, 0.092F, SKIN},     {0, 1.63F, 0.015F, 0.082F, 0.1F, SKIN},
    {0, 1.67F, 0.012F, 0.083F, 0.1F, SKIN},       {0, 1.68F, 0.01F, 0.09F, 0.107F, HAIR},
    {0, 1.71F, 0.008F, 0.08F, 0.096F, HAIR},      {0, 1.735F, 0.005F, 0.058F, 0.07F, HAIR},
    {0, 1.747F, 0.005F, 0.03F, 0.036F, HAIR},     {0, 1.75F, 0.005F, 0, 0, HAIR}};
static const ring LEG[] = {
    {0.09F, 0, 0.045F, 0, 0, SHOES},              {0.09F, 0, 0.045F, 0.05F, 0.13F, SHOES},
    {0.09F, 0.04F, 0.045F, 0.05F, 0.125F, SHOES}, {0.09F, 0.07F, 0.015F, 0.045F, 0.08F, SHOES},
    {0.09F, 0.1F, -0.005F, 0.04F, 0.048F, SHOES}, {0.09F, 0.105F, 0, 0.052F, 0.058F, TROUSERS},
    {0.09F, 0.2F, 0, 0.052F, 0.058F, TROUSERS},   {0.09F, 0.36F, -0.01F, 0.062F, 0.07F, TROUSERS},
    {0.09F, 0.45F, 0, 0.06F, 0.064F, TROUSERS},   {0.09F, 0.5F, 0.005F, 0.062F, 0.066F, TROUSERS},
    {0.09F, 0.55F, 0.005F, 0.065F, 0.07F, TROUSERS}, {0.09F, 0.72F, 0, 0.082F, 0.088F, TROUSERS},
    {0.088F, 0.85F, 0, 0.087F, 0.096F, TROUSERS}, {0.085F, 0.92F, 0, 0.08F, 0.09F, TROUSERS},
    {0.08F, 0.96F, 0, 0, 0, TROUSERS}};
static const ring ARM[] = {
    {0.245F, 0.72F, 0, 0, 0, SKIN},               {0.247F, 0.735F, 0, 0.014F, 0.028F, SKIN},
    {0.252F, 0.8F, 0, 0.022F, 0.045F, SKIN},      {0.25F, 0.85F, 0, 0.022F, 0.036F, SKIN},
    {0.25F, 0.88F, 0, 0.022F, 0.026F, SKIN},      {0.25F, 0.885F, 0, 0.033F, 0.036F, SHIRT},
    {0.247F, 0.98F, 0, 0.038F, 0.042F, SHIRT},    {0.243F, 1.08F, 0, 0.044F, 0.047F, SHIRT},
    {0.24F, 1.13F, 0, 0.043F, 0.046F, SHIRT},     {0.236F, 1.18F, 0, 0.046F, 0.05F, SHIRT},
    {0.222F, 1.32F, 0, 0.053F, 0.06F, SHIRT},     {0.205F, 1.41F, 0, 0.055F, 0.062F, SHIRT},
    {0.19F, 1.445F, 0, 0.04F, 0.045F, SHIRT},     {0.18F, 1.46F, 0, 0, 0, SHIRT}};
// clang-format on

typedef struct part {
  const ring *rings;
  uint32_t ring_count;
  int first_bone, last_bone;
} part;

static int on_side(int bone, bool is_right) {
  return is_right && bone >= THIGH ? bone + LIMB_BONES : bone;
}

static bone bone_of(int number) {
  if (number < LEFT_BONES) return LEFT_SKELETON[number];
  bone left = LEFT_SKELETON[number - LIMB_BONES];
  return (bone){on_side(left.parent, true), VEC3(-left.pivot.x, left.pivot.y, left.pivot.z)};
}

// The trunk's chain runs upwards, and a limb's downwards.
static grip grip_at(const part *part, float height, bool is_right) {
  grip grip = {{(uint16_t)on_side(LEFT_SKELETON[part->first_bone].parent, is_right)}, {1}};
  for (int i = part->first_bone; i <= part->last_bone; i++) {
    float past = (height - LEFT_SKELETON[i].pivot.y) * (i < THIGH ? 1.0F : -1.0F);
    float share = glm_smoothstep(-BLEND, BLEND, past);
    if (share == 0) break;
    uint16_t parent = (uint16_t)on_side(LEFT_SKELETON[i].parent, is_right);
    grip = (struct grip){{(uint16_t)on_side(i, is_right), parent}, {share, 1 - share}};
  }
  return grip;
}

// Hair reaches further down at the back.
static vertex vertex_on(const ring *ring, float angle, const outfit *outfit) {
  const vec3s colors[] = {outfit->skin, outfit->hair, outfit->shirt, outfit->trousers,
                          outfit->shoes};
  vertex v = {VEC3(ring->x + ring->half_width * sinf(angle), ring->y,
                   ring->z + ring->half_depth * cosf(angle)),
              .color = {[3] = 255}};
  bool is_nape = v.position.y > LEFT_SKELETON[HEAD].pivot.y + BLEND && v.position.z < 0;
  for (int i = 0; i < 3; i++)
    v.color[i] = (uint8_t)(255 * colors[is_nape ? HAIR : ring->cloth].raw[i]);
  return v;
}

// Each corner's normal grows by the triangle's, in proportion to its area.
static void add_triangle(mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
  vertex *v = mesh->vertices;
  vec3s face = glms_vec3_cross(glms_vec3_sub(v[b].position, v[a].position),
                               glms_vec3_sub(v[c].position, v[a].position));
  const uint32_t corners[] = {a, b, c};
  for (int k = 0; k < 3 && !glms_vec3_eq(face, 0); k++) {
    v[corners[k]].normal = glms_vec3_add(v[corners[k]].normal, face);
    arrput(mesh->indices, corners[k]);
  }
}

static void add_part(mesh *mesh, const part *part, const outfit *outfit, bool is_right) {
  uint32_t first = (uint32_t)arrlen(mesh->vertices);
  for (uint32_t i = 0; i < part->ring_count * SIDES; i++) {
    ring ring = part->rings[i / SIDES];
    if (is_right) ring.x = -ring.x;
    arrput(mesh->vertices, vertex_on(&ring, 2 * GLM_PIf * (float)(i % SIDES) / SIDES, outfit));
    arrput(mesh->skin, grip_at(part, ring.y, is_right));
  }
  for (uint32_t i = 0; i < (part->ring_count - 1) * SIDES; i++) {
    uint32_t here = first + i, next = here - i % SIDES + (i + 1) % SIDES;
    add_triangle(mesh, here, next, next + SIDES);
    add_triangle(mesh, here, next + SIDES, here + SIDES);
  }
}

int figure_add_mesh(model *model, const outfit *outfit) {
  mesh mesh = {0};
  add_part(&mesh, &(part){TRUNK, COUNT_OF(TRUNK), CHEST, HEAD}, outfit, false);
  for (int side = 0; side < 2; side++) {
    add_part(&mesh, &(part){LEG, COUNT_OF(LEG), THIGH, FOOT}, outfit, side);
    add_part(&mesh, &(part){ARM, COUNT_OF(ARM), UPPER_ARM, HAND}, outfit, side);
  }
  FOR_EACH (vertex, v, mesh.vertices) v->normal = glms_vec3_normalize(v->normal);
  return model_add_shape(model, mesh, glms_vec3_one());
}

// In radians, backwards. The left leg swings past the right at an angle of 0.
static float swing_of(int left_bone, float angle) {
  float lift = fmaxf(cosf(angle + 0.5F), 0);
  switch (left_bone) {
    case CHEST: return 0.04F;
    case THIGH: return -0.4F * sinf(angle) - 0.12F - 0.15F * lift * lift;
    case SHIN: return 0.14F + lift * lift;
    case FOOT: return 0.15F * sinf(angle) - 0.2F * lift * lift;
    case UPPER_ARM: return 0.38F * sinf(angle) + 0.05F;
    case FOREARM: return 0.2F * sinf(angle) - 0.35F;
    case HAND: return 0.1F * sinf(angle);
    default: return 0;
  }
}

// The hips dip as the legs part, and twist against the shoulders.
static transform bone_at(int number, float angle) {
  const float TWISTS[BONES] = {[PELVIS] = -0.08F, [CHEST] = 0.18F, [HEAD] = -0.1F};
  bone bone = bone_of(number);
  float swing = number < LEFT_BONES ? swing_of(number, angle)
                                    : swing_of(number - LIMB_BONES, angle + GLM_PIf);
  vec3s from =
      number == PELVIS ? VEC3(0, 0.04F * sinf(angle) * sinf(angle), 0) : bone_of(bone.parent).pivot;
  return (transform){
      glms_vec3_sub(bone.pivot, from),
      glms_quat_mul(glms_quat(TWISTS[number] * sinf(angle), 0, 1, 0), glms_quat(swing, 1, 0, 0)),
      glms_vec3_one()};
}

static int add_bone(animation *animation, int number, int parent, gait gait) {
  transform keys[GAIT_KEYS + 1];
  for (int i = 0; i <= GAIT_KEYS; i++)
    keys[i] = bone_at(number, 2 * GLM_PIf * (gait.phase + (float)i / GAIT_KEYS));
  return animation_add_cycle(animation, parent, gait.clip, gait.seconds, keys, GAIT_KEYS + 1);
}

void figure_add(model *model, int mesh, int parent, gait gait) {
  int first_node = (int)arrlen(model->animation.nodes);
  deformer deformer = {(int)arrlen(model->instances), parent};
  for (int i = 0; i < BONES; i++) {
    bone bone = bone_of(i);
    int node =
        add_bone(&model->animation, i, i == PELVIS ? parent : first_node + bone.parent, gait);
    pose node_from_mesh = {glms_mat3_identity(),
                           place_plus((place){{0}}, glms_vec3_negate(bone.pivot))};
    arrput(deformer.joints, ((joint){node, node_from_mesh}));
  }
  arrput(model->instances, ((instance){mesh, pose_identity()}));
  arrput(model->animation.deformers, deformer);
}
