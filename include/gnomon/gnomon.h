// gnomon: real-time shadows for any OpenGL program, with nothing to tune. MIT licence.
//
// Give it meshes, lights and your camera's depth buffer; get back, for each light, a mask that says
// how much of that light reaches each pixel. Or, with no depth buffer, call gn_shadow in your own
// shader. With no GPU, it traces shadows on the CPU, and needs no GL at all. This header is the
// reference manual.
//
// Conventions
// - Matrices are 16 numbers, column-major, and named after their spaces: `view_from_world` takes a
//   world position to a view position. Lengths are in the host's world units, whatever they are.
// - Fill every struct with GN_DESC. A field left at zero has a good default.
// - gnomon copies what it is given: no pointer is kept after a call returns, except `user`.
// - A call that fails changes nothing, tells the log callback why, and returns an error code, a
//   null handle or NULL. gnomon never prints, aborts or exits.
//
// Threads and OpenGL
// - The GL back end needs OpenGL 3.3 core, or OpenGL ES 3.0 with EXT_color_buffer_float or
//   EXT_color_buffer_half_float.
// - There are no globals. One thread at a time may use a gn_context, with the GL context current
//   that was current in gn_create.
// - A context spreads CPU work over threads, which run only during a call and never call the host's
//   log or allocator. A context with no GL goes on working in a forked child.
// - Every call but gn_bind_lookup leaves GL state as it found it. What GL cannot save is the host's
//   to end before a call that draws: occlusion queries, conditional rendering and transform
//   feedback. Nor can it keep a current program that has already been deleted, or settings that
//   differ between viewports.
// - A frame that allocates GPU memory calls glGetError, and so clears any error that the host left.
// - Only triangles cast. Logarithmic depth, and a depth buffer that was drawn under a glDepthRange
//   other than 0 to 1, cannot be read.
#ifndef GNOMON_GNOMON_H
#define GNOMON_GNOMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GN_VERSION_MAJOR 0
#define GN_VERSION_MINOR 1
#define GN_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define GN_API __attribute__((visibility("default")))
#else
#define GN_API
#endif

// GN_DESC(type, .field = value, ...) is a struct that knows its own size, so that a program keeps
// working when a later release adds fields. `&GN_DESC(...)` can be passed in C and in C++20.
#define GN_DESC(...) \
  GN_EXPAND(GN_SECOND(GN_SECOND(__VA_ARGS__, GN_NO_FIELDS, ~)(), GN_DESC_FIELDS, ~)(__VA_ARGS__))
#define GN_NO_FIELDS() ~, GN_DESC_EMPTY
#define GN_DESC_EMPTY(type) GN_DESC_FIELDS(type, )
#define GN_SECOND(...) GN_EXPAND(GN_SECOND_OF(__VA_ARGS__))
#define GN_SECOND_OF(first, second, ...) second
#define GN_EXPAND(x) x  // MSVC's older preprocessor needs this to part the arguments.
#ifdef __cplusplus
#ifdef __GNUC__
#pragma GCC system_header  // Or -Wextra warns of every field that is left at its default.
#endif
template <class T>
inline T &gn_addressable(T &&value) {
  return static_cast<T &>(value);
}
#define GN_DESC_FIELDS(type, ...) gn_addressable(type{.struct_size = sizeof(type), __VA_ARGS__})
extern "C" {
#else
#define GN_DESC_FIELDS(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})
#endif

// ---- Results ------------------------------------------------------------------------------------

// Warnings go only to the log callback: the call that logs one succeeds.
typedef enum gn_result {
  GN_OK = 0,
  GN_ERROR_NULL_ARGUMENT = 1,
  GN_ERROR_STRUCT_SIZE = 2,
  GN_ERROR_STALE_HANDLE = 3,
  GN_ERROR_BAD_VALUE = 4,
  GN_ERROR_NOT_FINITE = 5,
  GN_ERROR_BAD_INDEX = 6,
  GN_ERROR_EMPTY_MESH = 7,
  GN_ERROR_BAD_MATRIX = 8,
  GN_ERROR_BAD_TEXTURE = 9,
  GN_ERROR_TOO_LARGE = 10,
  GN_ERROR_MESH_IN_USE = 11,
  GN_ERROR_NO_MASK = 12,
  GN_ERROR_OUT_OF_MEMORY = 13,
  GN_ERROR_GL_TOO_OLD = 14,
  GN_ERROR_GL_FAILED = 15,
  GN_ERROR_NO_STENCIL = 16,
  GN_ERROR_NO_LOOKUP = 17,
  GN_ERROR_BAD_PROGRAM = 18,
  GN_ERROR_NEEDS_GL_43 = 19,
  GN_ERROR_CONTEXT_LOST = 20,
  GN_ERROR_IN_CALLBACK = 21,
  GN_ERROR_NEEDS_GL = 22,
  GN_WARNING_NO_PENUMBRA = 100,
  GN_WARNING_CUT_OUT_IGNORED = 101,
  GN_WARNING_POOL_FULL = 102,
  GN_WARNING_TECHNIQUE_REPLACED = 103,
  GN_WARNING_CASTER_IGNORED = 104,
  GN_WARNING_DEPTH_CONVENTION = 105,
  GN_WARNING_PAGES_LATE = 106,
} gn_result;

#define GN_IS_WARNING(result) ((result) >= 100)

// The code's name, such as "GN_ERROR_STALE_HANDLE". NULL if there is no such code.
GN_API const char *gn_result_name(gn_result result);

// One sentence that says what to change. NULL if there is no such code.
GN_API const char *gn_result_advice(gn_result result);

// ---- Contexts -----------------------------------------------------------------------------------

typedef struct gn_context gn_context;

typedef void (*gn_proc)(void);
typedef gn_proc (*gn_loader)(const char *name);

// Adapts glfwGetProcAddress, SDL_GL_GetProcAddress, eglGetProcAddress and their like.
#define GN_LOADER(function) ((gn_loader)(gn_proc)(function))

// `message` names the cause and the cure. It is valid only during the call.
typedef void (*gn_log_callback)(void *user, gn_result result, const char *message);

// Like realloc, except that a size of 0 frees the block and returns NULL.
typedef void *(*gn_reallocate_callback)(void *user, void *block, size_t size);

typedef enum gn_gl_level {
  GN_GL_BEST = 0,  // As a cap: use all that the driver has.
  GN_GL_ES3 = 1,   // OpenGL ES 3.0.
  GN_GL_33 = 2,    // OpenGL 3.3 core.
  GN_GL_43 = 3,    // OpenGL 4.3 core.
} gn_gl_level;

// Where the shadows of `auto` and `exact` lights are found. What the CPU cannot trace is left to
// GL: the other techniques, the lookup, PCF, EVSM, and casters with a draw callback. With no GL
// those fail with GN_ERROR_NEEDS_GL.
//
// In the environment, GNOMON_BACKEND=gl or cpu takes the place of GN_BACKEND_AUTO.
typedef enum gn_backend {
  GN_BACKEND_AUTO = 0,  // The CPU if desktop GL is a software renderer and is not capped; else GL.
  GN_BACKEND_GL = 1,    // As on a GPU, whatever the renderer.
  GN_BACKEND_CPU = 2,   // With `get_proc`, gn_render waits for the depth texture and reads it.
} gn_backend;

// For a host with a task system of its own. It must call task(work) `count` times, on any threads
// and at once if it can, and return when all have returned.
typedef void (*gn_task)(void *work);
typedef void (*gn_tasks_callback)(void *user, gn_task task, void *work, uint32_t count);

typedef struct gn_context_desc {
  uint32_t struct_size;
  gn_loader get_proc;                 // GN_LOADER(the host's). Only GN_BACKEND_CPU does without.
  gn_log_callback log;                // Receives every error and warning. Default: none.
  gn_reallocate_callback reallocate;  // Default: realloc and free.
  void *user;                         // Passed to all three callbacks.
  gn_gl_level max_gl_level;           // Use nothing past this level, and no optional extension.

  // gn_render then leaves any GL state, and a steady frame asks GL nothing. It checks the frame's
  // textures only when their names or the viewport change.
  bool skip_state_restore;

  gn_backend backend;
  uint32_t threads;  // With the caller's, up to 256. Default: the cores that the process may use.
  gn_tasks_callback run_tasks;  // Default: gnomon starts threads when it first needs them.
} gn_context_desc;

typedef struct gn_context_info {
  uint32_t struct_size;
  gn_gl_level gl_level;     // The level in use; 0 with no GL.
  uint32_t max_size;        // The largest width or height of a frame or a cut-out, in pixels.
  uint32_t max_lights;      // The most lights that can exist at once.
  uint64_t gpu_bytes;       // All the textures and buffers that the context holds now.
  uint64_t mesh_gpu_bytes;  // The part of gpu_bytes that holds meshes and cut-outs.

  gn_backend backend;  // Never GN_BACKEND_AUTO.
  uint32_t threads;

  // What the CPU traces with: "avx512", "avx2", "sse2", "neon", "wasm" or "scalar". It is the best
  // that the machine has, unless GNOMON_SIMD in the environment names another that it has.
  const char *instruction_set;
} gn_context_info;

GN_API gn_context *gn_create(const gn_context_desc *desc);

// Also destroys all that was made in the context. NULL is allowed.
GN_API void gn_destroy(gn_context *gn);

GN_API gn_result gn_context_query(gn_context *gn, gn_context_info *info);

// The code of the latest call that failed, or GN_OK if none has. It explains a null handle.
GN_API gn_result gn_last_error(const gn_context *gn);

// Handles are passed by value, and an id of 0 is null. Using one after its object was destroyed
// is an error and never a crash. Destroying a null handle does nothing.
// clang-format off
typedef struct gn_mesh   { uint64_t id; } gn_mesh;
typedef struct gn_caster { uint64_t id; } gn_caster;
typedef struct gn_light  { uint64_t id; } gn_light;
typedef struct gn_view   { uint64_t id; } gn_view;
// clang-format on

// ---- Meshes -------------------------------------------------------------------------------------

typedef enum gn_index_type {
  GN_INDEX_UINT32 = 0,
  GN_INDEX_UINT16 = 1,
} gn_index_type;

typedef enum gn_joint_type {
  GN_JOINT_UINT16 = 0,
  GN_JOINT_UINT8 = 1,
  GN_JOINT_UINT32 = 2,
} gn_joint_type;

#define GN_MAX_JOINTS 4096

typedef enum gn_wrap {
  GN_WRAP_REPEAT = 0,
  GN_WRAP_CLAMP = 1,  // To the edge.
  GN_WRAP_MIRROR = 2,
} gn_wrap;

// Any list of triangles: open, flipped, doubled, unwelded or degenerate. Each casts from both
// sides.
typedef struct gn_mesh_desc {
  uint32_t struct_size;
  const void *positions;     // Required: three floats for each vertex.
  size_t position_stride;    // Bytes from one position to the next. Default: 12.
  size_t vertex_count;       // Required.
  const void *indices;       // Three for each triangle. Default: the vertices in order.
  size_t index_count;        // Required with `indices`.
  gn_index_type index_type;  // Default: 32 bits.
  float deviation;           // How far the drawn surface may lie from this mesh, in world units.

  // A cut-out casts only where its alpha, sampled bilinearly, reaches the cutoff.
  const uint8_t *alpha;   // The first pixel's alpha; the row at v = 0 is first. Default: opaque.
  size_t alpha_stride;    // Bytes from one alpha to the next: 4 for RGBA pixels. Default: 1.
  uint32_t alpha_width;   // Pixels; required with `alpha`.
  uint32_t alpha_height;  // Pixels; required with `alpha`.
  float alpha_cutoff;     // From 0 to 1. Default: 0.5.
  const void *uvs;        // Two floats for each vertex; required with `alpha`.
  size_t uv_stride;       // Bytes from one pair to the next. Default: 8.
  gn_wrap wrap_u, wrap_v;

  // A byte for each vertex, which multiplies `alpha`, or alone makes the mesh a cut-out.
  const uint8_t *vertex_alphas;
  size_t vertex_alpha_stride;  // Default: 1.

  // Three floats for each vertex, as the host shades with; zero is flat. They
  // keep the facets of a smooth shape from shading each other where the light grazes them.
  // Default: edges that bend by less than about 30 degrees are smooth.
  const void *normals;
  size_t normal_stride;  // Default: 12.

  // Either makes its casters glass, which gn_caster_desc explains.
  bool blends;           // If it has alpha, that is its opacity, and there is no cutoff.
  const uint8_t *tints;  // The first pixel's sRGB bytes, in a picture of the alpha's size and UVs.
  size_t tint_stride;    // Bytes from one pixel to the next: 4 for RGBA. Default: 3.

  // A skin, for gn_caster_pose. Weights count as shares of their sum, and a vertex with none stays
  // where it is.
  const void *joints;        // Four for each vertex, each below GN_MAX_JOINTS.
  size_t joint_stride;       // Bytes from one vertex's to the next. Default: those of four.
  gn_joint_type joint_type;  // Default: 16 bits.
  const void *weights;       // Four floats for each vertex; required with `joints`.
  size_t weight_stride;      // Default: 16.
} gn_mesh_desc;

typedef struct gn_mesh_update_desc {
  uint32_t struct_size;
  const void *positions;   // Required: three floats for each vertex.
  size_t position_stride;  // Bytes from one position to the next. Default: 12.
  size_t vertex_count;     // Required: as many as the mesh was created with.
  const void *normals;     // Default: the mesh stays as smooth as its last normals made it.
  size_t normal_stride;    // Default: 12.
} gn_mesh_update_desc;

GN_API gn_mesh gn_mesh_create(gn_context *gn, const gn_mesh_desc *desc);

// Moves the vertices, for cloth or morph targets. Triangles, UVs and the skin stay.
GN_API gn_result gn_mesh_update(gn_context *gn, gn_mesh mesh, const gn_mesh_update_desc *desc);

// Fails while a caster uses the mesh.
GN_API gn_result gn_mesh_destroy(gn_context *gn, gn_mesh mesh);

// ---- Casters ------------------------------------------------------------------------------------

typedef struct gn_caster_pass {
  uint32_t struct_size;
  float clip_from_mesh[16];  // For the uniform gn_clip_from_mesh of GN_GLSL_CASTER.
  gn_light light;            // Whose map it is. Null for the camera, under `depth_from_casters`.
  uint32_t map;              // Tells that light's maps apart, in this frame.
  uint32_t width, height;    // The map's, in texels.
} gn_caster_pass;

// Draws geometry that exists only on the GPU, with the host's own program, once for each map that
// it may fall in. It may bind programs, vertex arrays, buffers, textures and samplers, and must
// change no other GL state. It must not call gnomon.
typedef void (*gn_draw_callback)(void *user, const gn_caster_pass *pass);

// A mesh placed in the world. The host need not draw it, and what the host draws need not be one.
typedef struct gn_caster_desc {
  uint32_t struct_size;
  gn_mesh mesh;                       // Required without `draw`. Many casters can share one.
  const float *world_from_mesh;       // Any affine transform. Default: the identity.
  const double *world_from_mesh_f64;  // The same in doubles, for large worlds. Give at most one.
  bool disabled;                      // Casts nothing until it is enabled.

  // A promise that makes shadow volumes faster: the camera cannot see through it, because the host
  // draws every triangle that faces the camera, from either side, into the depth buffer.
  bool drawn_whole;

  uint32_t ignored_lights;  // Bit i: it casts nothing for the lights whose `group` is i.

  // In place of a mesh. Such a caster counts as changed in every frame, of which the next begins
  // when a view is rendered again. It casts only into maps: exact and virtual shadows have maps
  // added for it, and volumes and planar shadows leave it out.
  gn_draw_callback draw;
  void *user;          // Passed to `draw`.
  float bounds[2][3];  // Required with `draw`: the low and high corners of all that it draws.

  // Glass lets light through: 1 - opacity x (1 - tint) of red, green and blue, at each of its
  // triangles that the light crosses. So a thick pane counts twice. Opacity is 1 - `transparency`,
  // times the alpha of a mesh that `blends`. Volumes and planar shadows leave glass out, and so
  // does `depth_from_casters`. It needs a mesh.
  float transparency;  // From 0 to 1.
  float tint[3];       // Linear, from 0 to 1. Default: black; or white, times a mesh's `tints`.
} gn_caster_desc;

GN_API gn_caster gn_caster_create(gn_context *gn, const gn_caster_desc *desc);
GN_API gn_result gn_caster_move(gn_context *gn, gn_caster caster, const float *world_from_mesh);
GN_API gn_result gn_caster_move_f64(gn_context *gn, gn_caster caster,
                                    const double *world_from_mesh);
GN_API gn_result gn_caster_enable(gn_context *gn, gn_caster caster, bool enabled);
GN_API gn_result gn_caster_ignore(gn_context *gn, gn_caster caster, uint32_t ignored_lights);
GN_API gn_result gn_caster_destroy(gn_context *gn, gn_caster caster);

// Each replaces one field of its description, and may be called in every frame.
GN_API gn_result gn_caster_fade(gn_context *gn, gn_caster caster, float transparency);
GN_API gn_result gn_caster_tint(gn_context *gn, gn_caster caster, const float *tint);
GN_API gn_result gn_caster_set_bounds(gn_context *gn, gn_caster caster, const float *low,
                                      const float *high);

// For levels of detail; it costs what a move does. The pose stays if it has the new mesh's joints.
GN_API gn_result gn_caster_set_mesh(gn_context *gn, gn_caster caster, gn_mesh mesh);

// Skins a caster whose mesh has joints; until then it has the mesh's own shape. `joint_matrices`
// has 16 floats for each joint, as a skinning shader takes them: a vertex goes through its joints'
// matrices, and then through `world_from_mesh`. There must be one for the mesh's highest joint.
//
// On GL a frame uploads these and no vertices, and the caster casts into maps, whatever the light's
// technique: exact and virtual shadows have maps added for it. The CPU back end traces it.
GN_API gn_result gn_caster_pose(gn_context *gn, gn_caster caster, const float *joint_matrices,
                                uint32_t joint_count);

// Section planes: casters cast only where N.p >= D for each of up to 6 planes (N, D), given as four
// numbers each. A count of 0 makes them whole again. While they are cut, volumes give way to exact
// shadows and virtual maps to maps, and gn_draw_volumes still casts them whole.
GN_API gn_result gn_cut_casters(gn_context *gn, const double *planes, uint32_t count);

// ---- Lights -------------------------------------------------------------------------------------

typedef enum gn_light_type {
  GN_LIGHT_SUN = 0,
  GN_LIGHT_SPOT = 1,
  GN_LIGHT_POINT = 2,
} gn_light_type;

typedef enum gn_technique {
  GN_TECHNIQUE_AUTO = 0,     // Exact, virtual or map, to suit the scene; gn_mask says which.
  GN_TECHNIQUE_MAP = 1,      // Shadow maps, fitted to the visible surfaces.
  GN_TECHNIQUE_VOLUME = 2,   // Shadow volumes: exact edges of 0 or 1. Cut-outs cast whole.
  GN_TECHNIQUE_PLANAR = 3,   // Onto `plane` alone, with edges of 0 or 1. Other surfaces get 1.
  GN_TECHNIQUE_EXACT = 4,    // Ray-traced, hard or soft. A blurred light gets maps.
  GN_TECHNIQUE_VIRTUAL = 5,  // Maps in pages, drawn only where pixels need them. Needs GN_GL_43.
} gn_technique;

// How volumes are counted. Forcing one is for teaching and tests.
typedef enum gn_volume_method {
  GN_VOLUME_AUTO = 0,    // For each caster in each frame: z-pass where it is safe.
  GN_VOLUME_Z_PASS = 1,  // Wrong when the camera is in shadow.
  GN_VOLUME_Z_FAIL = 2,  // Always right, and slower.
} gn_volume_method;

typedef enum gn_filter {
  GN_FILTER_AUTO = 0,  // GN_FILTER_PCSS for a light with a size, else a hard, anti-aliased edge.
  GN_FILTER_HARD = 1,  // Every pixel is 0 or 1.
  GN_FILTER_PCF = 2,   // An edge blurred to `filter_width`.
  GN_FILTER_PCSS = 3,  // The penumbra that the light's size gives.
  GN_FILTER_EVSM = 4,  // As wide as GN_FILTER_PCF, but blurred once in the map, not at each pixel.
} gn_filter;

// How many samples a penumbra takes.
typedef enum gn_quality {
  GN_QUALITY_MEDIUM = 0,
  GN_QUALITY_LOW = 1,
  GN_QUALITY_HIGH = 2,
} gn_quality;

typedef struct gn_light_desc {
  uint32_t struct_size;
  gn_light_type type;
  double position[3];      // Spot and point.
  double direction[3];     // Sun and spot, required: the way the light travels, of any length.
  double cone_degrees;     // Spot, required: the cone's full angle, up to 360.
  double range;            // Spot and point: the mask is 0 beyond it. Default: unlimited.
  double radius;           // Spot and point: the lamp's size. Default: none.
  double angle_degrees;    // Sun: the full angle of its disc, up to 90. Default: none.
  gn_technique technique;  // Lights in one frame can differ.
  gn_filter filter;        // How edges look.
  float filter_width;      // PCF and EVSM: pixels from lit to dark, up to 64. Default: 6.

  // Default: by what is seen; up to 4 x 2048^2 for a sun, 2048^2 a spot, and 6 x 1024^2 a point.
  uint32_t texel_budget;

  gn_quality quality;  // For GN_FILTER_PCSS.
  bool disabled;       // Costs nothing and has no mask.

  double plane[4];  // For planar shadows: (N, D), the points with N.p = D. Default: y = 0.
  gn_volume_method volume_method;  // For shadow volumes.

  uint32_t group;             // From 0 to 31, for the casters' `ignored_lights`.
  float shadow_transparency;  // From 0 to 1: the share of the light that its shadows let through.

  // For a sun's broad maps, which gn_view_desc explains.
  uint32_t cascades;       // Up to 16. Default: one for each doubling of the distance.
  double shadow_distance;  // How far from the eye they must reach. Default: to every caster.

  bool colored;  // Its mask also has the red, green and blue that glass lets through.
} gn_light_desc;

GN_API gn_light gn_light_create(gn_context *gn, const gn_light_desc *desc);

// Replaces the whole description: move a light by passing it again with a new position.
GN_API gn_result gn_light_update(gn_context *gn, gn_light light, const gn_light_desc *desc);

GN_API gn_result gn_light_destroy(gn_context *gn, gn_light light);

// ---- Views and frames ---------------------------------------------------------------------------

typedef enum gn_output {
  GN_OUTPUT_MASKS = 0,   // For gn_view_mask.
  GN_OUTPUT_LOOKUP = 1,  // For gn_shadow. The view needs no depth buffer.
  GN_OUTPUT_BOTH = 2,
  GN_OUTPUT_MASKS_BY_DEPTH = 3,  // For gn_view_mask and gn_mask_shadow.
} gn_output;

// What belongs to one camera. Split screens and stereo pairs have a view each, and share the scene.
//
// Masks come from maps that are fitted to the visible surfaces. The lookup reads masks on those
// surfaces, which it finds from the casters if the view has only the lookup. Everywhere else it has
// coarser, broad maps: a sun's cover the view's whole frustum, and a lamp's cover all that it
// lights, so that every view shares them.
typedef struct gn_view_desc {
  uint32_t struct_size;
  gn_output output;

  // For offline rendering: gn_render waits for the GPU, every frame has full quality, and the same
  // input gives the same masks. By default it never waits, and fits its maps to what earlier frames
  // saw or, after a cut, to a few rays against the casters.
  bool wait_for_gpu;

  bool times_passes;  // Fills the times in gn_stats, at a small cost. ES has no timers.
  bool broad_masks;   // GN_TECHNIQUE_MAP draws its masks from broad maps too, and `auto` is `map`.

  // What the maps of all its lights may take together. Default: 16 x 2048^2, or four suns' worth.
  uint32_t pool_texels;

  // What the pages of all its virtual maps take, beside that. Default: 4 x 2048^2.
  uint32_t page_pool_texels;

  // Draws at most this many broad maps afresh in a frame, counting a lamp's as one. Distant
  // cascades and small lamps then take turns, and show the light where it was when they were last
  // drawn. Casters that move or change are never late, and are outside the count; so is a map that
  // has never been drawn, or that the camera has left. Implies `broad_masks`. Default: no limit.
  uint32_t maps_per_frame;
} gn_view_desc;

// `desc` may be NULL.
GN_API gn_view gn_view_create(gn_context *gn, const gn_view_desc *desc);
GN_API gn_result gn_view_destroy(gn_context *gn, gn_view view);

typedef struct gn_frame_desc {
  uint32_t struct_size;
  const float *view_from_world;       // Required, unless the next is given.
  const double *view_from_world_f64;  // The same in doubles, for large worlds.
  const float *clip_from_view;        // Required: any projection, as the depth was drawn with it.
  uint32_t depth_texture;             // Required for masks: a GL_TEXTURE_2D in a depth format.
  uint32_t width;                     // Required: the viewport's, in pixels.
  uint32_t height;                    // Required.
  uint32_t x, y;          // The viewport's corner in the textures. Masks start at (0, 0).
  bool reversed_depth;    // The depth buffer is cleared to 0, and 1 is near.
  bool clip_zero_to_one;  // It was drawn under glClipControl(..., GL_ZERO_TO_ONE).
  bool clip_upper_left;   // It was drawn under glClipControl(GL_UPPER_LEFT, ...).
  bool multisampled;      // The textures are GL_TEXTURE_2D_MULTISAMPLE, on desktop GL only.

  // In place of the textures: gnomon finds the casters' surfaces, so only they receive shadows.
  bool depth_from_casters;

  // Optional, for small features of receivers that are no casters: a GL_TEXTURE_2D of each
  // triangle's own normal (not the smooth one), turned to the camera.
  uint32_t normal_texture;     // By default in world space, stored as n * 0.5 + 0.5.
  bool normals_in_view_space;  // Otherwise world space.
  bool normals_signed;         // Stored as they are, in a float or signed format.

  // In place of the textures, for lights that the CPU traces: `width` x `height` pixels in memory,
  // in the order of glReadPixels, which has the bottom row first unless `clip_upper_left` is set.
  const float *depth_pixels;   // From 0 to 1, as a depth buffer holds them.
  const float *normal_pixels;  // Optional: three signed floats each, of any length.
  uint32_t depth_bits;         // If they were once integers of 16 or 24 bits, say so.
} gn_frame_desc;

// Draws the shadows of every enabled light. For masks, call it once the depth buffer is drawn.
GN_API gn_result gn_render(gn_context *gn, gn_view view, const gn_frame_desc *desc);

// What a program will come to have, beside what it has now.
typedef struct gn_prepare_desc {
  uint32_t struct_size;
  const gn_frame_desc *frame;  // For the kind of its textures. Default: `depth_from_casters`.

  // One of each kind: only the type, cone, technique, filter, quality, `colored` and whether there
  // is a size matter. Default: a sun, a spot and a point, each with and without a size.
  const gn_light_desc *lights;
  uint32_t light_count;

  bool glass;      // Glass, or casters that fade.
  bool callbacks;  // Casters with a draw callback.
  bool sections;   // gn_cut_casters.
} gn_prepare_desc;

// Compiles every shader that such a view's frames and gn_darken can need, in parallel where the
// driver can, so that no later frame does. Call it once a level is loaded. `desc` may be NULL.
GN_API gn_result gn_prepare(gn_context *gn, gn_view view, const gn_prepare_desc *desc);

// The visible fraction of one light at each pixel, without falloff or N.L: 1 for the sky, 0 outside
// the light's cone or range, and tending to 0 on surfaces that face away. Read it in GLSL with
//
//   uniform sampler2DArray masks;
//   float lit = texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel];
//
// Behind glass it is the mean of red, green and blue. A `colored` light has those three too, as
// `.rgb` of the same texel.
//
// The texture belongs to the view, all its lights share it, and it is valid until the view is
// rendered again or destroyed. So that dynamic resolution reallocates nothing, it is as large as
// the view's largest recent frame, unless the view waits; the mask is in its corner.
typedef struct gn_mask {
  uint32_t struct_size;
  uint32_t texture;        // A GL_TEXTURE_2D_ARRAY; 0 with no GL.
  int32_t layer;           // Can change from frame to frame.
  int32_t channel;         // From 0 for red to 3 for alpha. Can change too.
  gn_technique technique;  // What drew it; never GN_TECHNIQUE_AUTO.
  gn_backend backend;      // And where; never GN_BACKEND_AUTO.
} gn_mask;

GN_API gn_result gn_view_mask(gn_context *gn, gn_view view, gn_light light, gn_mask *mask);

// Copies a light's mask into `size` bytes of memory, a byte for each pixel with 255 for lit, in the
// order of the depth's pixels. It waits for a mask that GL draws.
GN_API gn_result gn_read_mask(gn_context *gn, gn_view view, gn_light light, uint8_t *pixels,
                              size_t size);

// The same for a `colored` light's red, green and blue: three bytes for each pixel.
GN_API gn_result gn_read_colored_mask(gn_context *gn, gn_view view, gn_light light, uint8_t *pixels,
                                      size_t size);

// The work in a view's latest frame. Asking waits for the GPU only if the view does.
typedef struct gn_stats {
  uint32_t struct_size;
  uint32_t cascades;        // Shadow maps in use, whether drawn or kept.
  uint32_t kept_cascades;   // Those that were used as they were: the cache's hits.
  uint32_t late_cascades;   // Those of them that are out of date, under `maps_per_frame`.
  uint64_t texels;          // In the maps or pages in use.
  uint64_t gpu_bytes;       // Held for the light, or for the view and all its lights.
  uint64_t triangles;       // Casters' or volumes' triangles drawn.
  uint64_t draws;           // The draw calls for those. A shared one is its first light's.
  uint64_t lines;           // Thin edges drawn, to find where to trace.
  uint32_t z_pass_volumes;  // Shadow volumes drawn, by their method.
  uint32_t z_fail_volumes;
  uint32_t silhouettes;  // Casters whose silhouette had to be found again.
  float pool_share;      // Of the texels that were wanted: below 1 if a pool was full.

  // The GPU counts the rest, and a virtual map's texels, triangles and share. Unless the view
  // waits, those are a few frames old.
  uint64_t traced_pixels;     // For exact shadows. On ES each light adds 0 or 1.
  uint64_t abandoned_pixels;  // Took too many steps, so they have a map's answer or a few rays'.
  uint32_t pages;             // Of virtual maps, in use.
  uint32_t drawn_pages;       // Those that were new, or that a caster had changed.

  // GPU milliseconds, if the view has `times_passes`.
  float survey_ms;   // Finding the visible surfaces, or the pages that they need.
  float casters_ms;  // Culling and drawing casters or volumes.
  float masks_ms;    // Testing and filtering at each pixel.
  float rays_ms;     // Tracing.

  // For the whole frame: the CPU back end's milliseconds, from depths in memory to masks in memory.
  double cpu_trace_ms;

  // For the whole frame: casters' triangles drawn from the camera, to find each pixel's own. The
  // CPU back end counts one for each tile whose rays it is tested against.
  uint64_t surface_triangles;

  uint64_t callbacks;  // Calls of casters' draw callbacks. They count as `draws` too.
} gn_stats;

// For one light, or for the whole frame if `light` is null: (gn_light){0}.
GN_API gn_result gn_view_query(gn_context *gn, gn_view view, gn_light light, gn_stats *stats);

// A pass that the view's latest frame gave to GL. Debuggers show the same names.
typedef struct gn_pass {
  uint32_t struct_size;
  uint32_t width, height;  // Of its target; 0 for a pass of compute shaders.
  uint32_t draws;          // And dispatches.
  const char *name;        // NULL past the last pass. It lasts for ever.
} gn_pass;

GN_API gn_result gn_view_pass(gn_context *gn, gn_view view, uint32_t index, gn_pass *pass);

// ---- Point queries ------------------------------------------------------------------------------

typedef struct gn_points_desc {
  uint32_t struct_size;
  const void *positions;      // Required, unless the next is given: three floats for each point.
  const void *positions_f64;  // The same in doubles, for large worlds.
  size_t position_stride;     // Bytes from one to the next. Default: 12, or 24.
  size_t count;

  // Three floats for each point, of any length. A point gets no light from behind its normal. With
  // none, or zero, it is a point in mid-air. Either way, a surface that it lies on does not shade
  // it.
  const void *normals;
  size_t normal_stride;  // Default: 12, or 24.

  bool colored;  // Each point gets three floats: red, green and blue.

  const void *normals_f64;  // In place of `normals`, in doubles.

  // Bytes from x to y, and from y to z. Default: 4, or 8. For a table that is kept by columns, give
  // a column's size here, and one number's as the stride above.
  size_t position_axis_stride, normal_axis_stride;
} gn_points_desc;

// How much of a light reaches each point, from 0 to 1 as in a mask, into `count` floats, or three
// times as many if `colored`. It is traced on the CPU in any context, with no view. The light's
// technique and `disabled` do not matter, and casters with a draw callback are left out. It is
// fastest if neighbours come together.
GN_API gn_result gn_query_points(gn_context *gn, gn_light light, const gn_points_desc *desc,
                                 float *visibility);

// ---- The lookup ---------------------------------------------------------------------------------

// For shaders that run with no depth pre-pass, on transparent surfaces, or in fog. GN_GLSL_LOOKUP
// has
//
//   float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal);
//   vec3 gn_colored_shadow(int light, vec3 position_from_eye, vec3 face_normal);
//
// which give what a mask would. `light` is an index into `lights` below. The position is the point
// less the camera's, on the world's axes. The normal is the triangle's own, of any length, turned
// to the camera; zero means a point in mid-air. A shader is smaller, and ignores glass, if it
// defines GN_WITHOUT_GLASS first. Two more are cheaper:
//
//   float gn_fog_shadow(int light, vec3 position_from_eye);
//   float gn_mask_shadow(int light, vec3 position_from_eye, vec3 face_normal);
//
// The first is for fog and particles: one unfiltered tap, or two under a soft light, with no glass.
// The second is for opaque surfaces under MSAA: of the pixels round the fragment, it reads the mask
// of the one that shows the fragment's own surface. It needs no broad maps.
#define GN_LOOKUP_TEXTURE_UNITS 4

typedef struct gn_lookup_desc {
  uint32_t struct_size;
  uint32_t program;        // Required: a linked GL program that calls one of those.
  const gn_light *lights;  // Required. One that was not enabled in the latest frame gives 1.
  uint32_t light_count;    // Required.
  uint32_t texture_unit;   // The first of GN_LOOKUP_TEXTURE_UNITS in a row, which are left to it.

  // The program has been linked since its name was last passed here. It is needed only if that was
  // after the frame's first gn_render, which looks for itself, or under `skip_state_restore`.
  bool relinked;
} gn_lookup_desc;

// Call it after gn_render, for each program. It makes the program current, sets its uniforms, and
// binds textures and samplers on those units. For a program that is in steady use it asks GL
// nothing; without ARB_multi_bind or `skip_state_restore`, only which texture unit is active.
GN_API gn_result gn_bind_lookup(gn_context *gn, gn_view view, const gn_lookup_desc *desc);

// ---- Drawing into the host's framebuffer --------------------------------------------------------

typedef struct gn_darken_desc {
  uint32_t struct_size;
  gn_light light;    // Default: the mean of all the view's masks.
  float removed[3];  // The share of red, green and blue that a full shadow takes. Default: 0.55.
} gn_darken_desc;

// For hosts with no shader to change. Multiplies the finished picture, in the bound framebuffer's
// viewport, by the view's latest masks, in colour for `colored` lights. `desc` may be NULL.
GN_API gn_result gn_darken(gn_context *gn, gn_view view, const gn_darken_desc *desc);

// For the classic multi-pass frame, with no mask. Clears the stencil buffer of the bound
// framebuffer, within the viewport, and leaves it non-zero where the light is blocked. That
// framebuffer must hold the scene's depth; `desc` needs no textures. The light's technique and
// `disabled` do not matter, and its cone and range are the host's to apply. Eight bits wrap round
// to "lit" under 256 layers of casters.
GN_API gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light,
                                 const gn_frame_desc *desc);

typedef enum gn_debug {
  GN_DEBUG_VOLUMES = 1,   // Silhouettes in red, and their extrusions in blue.
  GN_DEBUG_RAYS = 2,      // The pixels that exact shadows trace, in pink.
  GN_DEBUG_CASCADES = 3,  // A tint for each map.
  GN_DEBUG_ATLAS = 4,     // The maps' depths, side by side.
  GN_DEBUG_PENUMBRA = 5,  // The pixels that take a soft light's wide filter, in pink.
  GN_DEBUG_PAGES = 6,     // A tint for each level of a virtual map; white for pages just drawn.
} gn_debug;

// Shows how a light's technique works, over the picture in the bound framebuffer's viewport. Call
// it after gn_render, with the same frame. It draws nothing if the technique has no such thing to
// show.
GN_API gn_result gn_draw_debug(gn_context *gn, gn_view view, gn_light light, gn_debug what,
                               const gn_frame_desc *desc);

// ---- For the host's own shaders -----------------------------------------------------------------

// The matrix that flattens things onto the plane (N, D), the points with N.p = D. `light` is
// (position, 1) for a lamp, or (the direction to it, 0) for a sun. The result has w > 0 for points
// that are not beyond the light; the host must itself leave out what is behind the plane.
GN_API void gn_shadow_matrix(const float *plane, const float *light, float *flat_from_world);

typedef enum gn_glsl_part {
  GN_GLSL_SHADOW_MATRIX = 1,  // mat4 gn_shadow_matrix(vec4 plane, vec4 light), as above.
  GN_GLSL_LOOKUP = 2,         // gn_shadow and its kin, for any stage.
  GN_GLSL_CASTER = 3,  // For a draw callback: gl_Position = gn_caster_position(position_in_mesh).
} gn_glsl_part;

// Source to put after a shader's #version line, for GLSL 3.30 or ES 3.00 and later. It lasts for
// ever. NULL if there is no such part. The same text is installed in share/gnomon/glsl.
GN_API const char *gn_glsl(gn_glsl_part part);

#ifdef __cplusplus
}
#endif

#endif  // GNOMON_GNOMON_H
