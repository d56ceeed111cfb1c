#include "api/context.h"
#include "geometry/stable_fit.h"

static const double DEFAULT_FILTER_WIDTH = 6, MAX_FILTER_WIDTH = 64;

static const uint32_t DEFAULT_BUDGETS[] = {
    [GN_LIGHT_SUN] = 4 * 2048 * 2048,
    [GN_LIGHT_SPOT] = 2048 * 2048,
    [GN_LIGHT_POINT] = 6 * 1024 * 1024,
};

static bool check_within(host *host, const char *field, double value, double most) {
  return REQUIRE(!isnan(value), host, GN_ERROR_NOT_FINITE, "%s is NaN", field) &&
         REQUIRE(value >= 0 && value <= most, host, GN_ERROR_BAD_VALUE, "%s is %g", field, value);
}

static bool check_numbers(host *host, const gn_light_desc *d) {
  return check_within(host, "type", d->type, GN_LIGHT_POINT) &&
         check_within(host, "technique", d->technique, GN_TECHNIQUE_VIRTUAL) &&
         check_within(host, "filter", d->filter, GN_FILTER_EVSM) &&
         check_within(host, "group", d->group, 31) &&
         check_within(host, "shadow_transparency", d->shadow_transparency, 1) &&
         check_within(host, "cascades", d->cascades, MAX_STABLE_MAPS) &&
         check_within(host, "shadow_distance", d->shadow_distance, INFINITY) &&
         check_within(host, "quality", d->quality, GN_QUALITY_HIGH) &&
         check_within(host, "volume_method", d->volume_method, GN_VOLUME_Z_FAIL) &&
         check_within(host, "filter_width", d->filter_width, MAX_FILTER_WIDTH) &&
         check_within(host, "cone_degrees", d->cone_degrees, 360) &&
         check_within(host, "angle_degrees", d->angle_degrees, 90) &&
         check_within(host, "radius", d->radius, 1e30) &&
         check_within(host, "range", d->range, INFINITY) &&
         REQUIRE(d->type != GN_LIGHT_SPOT || d->cone_degrees > 0, host, GN_ERROR_BAD_VALUE,
                 "A spot light's cone_degrees is 0");
}

static bool read_emitter(host *host, const gn_light_desc *d, emitter *out) {
  *out = (emitter){.is_sun = d->type == GN_LIGHT_SUN, .half_cone = PI, .range = INFINITY};
  if (d->type != GN_LIGHT_SUN) out->position = vec3_from_doubles(d->position);
  if (d->type != GN_LIGHT_SUN && d->range > 0) out->range = d->range;
  if (d->type != GN_LIGHT_POINT) out->direction = vec3_from_doubles(d->direction);
  if (d->type == GN_LIGHT_SPOT && d->cone_degrees < 360)
    out->half_cone = radians(d->cone_degrees / 2);
  double length = vec3_length(out->direction);
  out->direction = vec3_unit(out->direction);
  return REQUIRE(isfinite(length + vec3_length(out->position)), host, GN_ERROR_NOT_FINITE,
                 "The light's position or direction is not finite") &&
         REQUIRE(d->type == GN_LIGHT_POINT || length > 0, host, GN_ERROR_BAD_VALUE,
                 "The light's direction is zero");
}

static bool read_plane(host *host, const double given[4], vec4 *out) {
  *out = (vec4){0, 1, 0, 0};
  return (given[0] == 0 && given[1] == 0 && given[2] == 0 && given[3] == 0) ||
         gn_read_plane(host, "The light's plane", given, out);
}

bool gn_read_light(gn_context *gn, const gn_light_desc *desc, light *out) {
  host *host = &gn->host;
  gn_light_desc d;
  if (!READ_STRUCT(host, gn_light_desc, desc, &d) || !check_numbers(host, &d)) return false;
  if (!gn->gl && d.technique != GN_TECHNIQUE_AUTO && d.technique != GN_TECHNIQUE_EXACT)
    return FAIL(host, GN_ERROR_NEEDS_GL,
                "The light's technique is not `auto` or `exact`, and the context has no GL");
  if (d.technique == GN_TECHNIQUE_VIRTUAL && gn->policy.level < GN_GL_43)
    return FAIL(host, GN_ERROR_NEEDS_GL_43,
                "Virtual maps need compute shaders, storage buffers and indirect draws, and this "
                "context is at the level of OpenGL %s",
                gn->policy.level == GN_GL_33 ? "3.3" : "ES 3.0");
  *out = (light){
      .size = d.type == GN_LIGHT_SUN ? tan(radians(d.angle_degrees / 2)) : d.radius,
      .technique = d.technique,
      .filter = d.filter,
      .filter_width = d.filter_width > 0 ? d.filter_width : DEFAULT_FILTER_WIDTH,
      .texel_budget = d.texel_budget ? d.texel_budget : DEFAULT_BUDGETS[d.type],
      .has_own_budget = d.texel_budget,
      .volume_method = d.volume_method,
      .quality = d.quality,
      .group_bit = 1U << d.group,
      .transparency = d.shadow_transparency,
      .cascades = (int)d.cascades,
      .shadow_distance = d.shadow_distance > 0 ? d.shadow_distance : INFINITY,
      .enabled = !d.disabled,
      .is_colored = d.colored,
  };
  return read_emitter(host, &d, &out->emitter) && read_plane(host, d.plane, &out->plane);
}

static bool lacks_its_penumbra(const light *light) {
  return light_is_soft(light) && technique_has_only_hard_edges(light->technique);
}

// Hosts update a light every frame, so a warning is given only when its cause is new.
static void replace(host *host, light *light, struct light next) {
  if (lacks_its_penumbra(&next) && !lacks_its_penumbra(light))
    gn_report(host, GN_WARNING_NO_PENUMBRA,
              "The light has a size, but its technique has only hard edges");
  next.id = light->id;
  next.serial = light->serial;
  *light = next;
}

gn_light gn_light_create(gn_context *gn, const gn_light_desc *desc) {
  gn_light handle = {0};
  light value;
  if (!gn || !gn_read_light(gn, desc, &value) ||
      !REQUIRE(gn->scene.lights.live < MAX_LIGHTS, &gn->host, GN_ERROR_TOO_LARGE,
               "There are already %d lights", MAX_LIGHTS))
    return handle;
  light *light = gn_pool_add(&gn->host, &gn->scene.lights, sizeof *light, &handle.id);
  if (!light) return handle;
  *light = (struct light){handle.id, gn->scene.lights_made++};
  replace(&gn->host, light, value);
  return handle;
}

gn_result gn_light_update(gn_context *gn, gn_light light, const gn_light_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  struct light value, *found = gn_look_up(&gn->host, &gn->scene.lights, "light", light.id);
  if (!found || !gn_read_light(gn, desc, &value)) return gn->host.last_error;
  value.has_moved = found->has_moved || !emitters_equal(&found->emitter, &value.emitter);
  replace(&gn->host, found, value);
  return GN_OK;
}

gn_result gn_light_destroy(gn_context *gn, gn_light light) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!light.id) return GN_OK;
  if (!gn_look_up(&gn->host, &gn->scene.lights, "light", light.id)) return gn->host.last_error;
  gn_pool_remove(&gn->host, &gn->scene.lights, light.id);
  return GN_OK;
}
