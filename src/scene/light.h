// A light, with the host's defaults filled in.
#pragma once

#include "base/host.h"
#include "geometry/light_space.h"

enum { MAX_LIGHTS = 256 };

// Each light's mask is a channel of a layer.
enum { MASKS_PER_LAYER = 4 };

// As many as a texture can have.
static inline int count_channels(size_t masks) { return masks > 2 ? MASKS_PER_LAYER : (int)masks; }

static inline int count_layers(size_t masks) {
  return (int)((masks + MASKS_PER_LAYER - 1) / MASKS_PER_LAYER);
}

// Channels of one layer, numbered as masks are.
typedef struct mask_span {
  int first, count;
} mask_span;

// From a layer whose pixels have `channels` bytes.
static inline void copy_channels(const uint8_t *layer, size_t channels, size_t pixels,
                                 mask_span span, uint8_t *out) {
  const uint8_t *first = layer + span.first % MASKS_PER_LAYER;
  for (size_t k = 0; k < (size_t)span.count; k++)
    for (size_t i = 0; i < pixels; i++) out[i * (size_t)span.count + k] = first[i * channels + k];
}

typedef struct light {
  uint64_t id, serial;  // The second counts the lights that were made before it.
  emitter emitter;
  double size;  // A lamp's radius, or the tangent of half a sun's angle.
  gn_technique technique;
  gn_filter filter;
  double filter_width;  // Pixels.
  uint32_t texel_budget;
  bool has_own_budget;
  vec4 plane;  // Its dot product with a point in the world is that point's height.
  gn_volume_method volume_method;
  gn_quality quality;
  uint32_t group_bit;
  double transparency;
  int cascades;  // 0 to let the fit choose.
  double shadow_distance;
  bool enabled, is_colored;
  bool has_moved;  // Ever.
} light;

static inline bool light_is_soft(const light *light) {
  return light->size > 0 && (light->filter == GN_FILTER_AUTO || light->filter == GN_FILTER_PCSS);
}

static inline double light_penumbra_size(const light *light) {
  return light_is_soft(light) ? light->size : 0;
}

static inline bool light_is_blurred(const light *light) {
  return light->filter == GN_FILTER_PCF || light->filter == GN_FILTER_EVSM;
}

static inline bool light_has_hard_edges(const light *light) {
  return !light_is_blurred(light) && !light_is_soft(light);
}
