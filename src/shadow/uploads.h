// The GPU's copies of meshes and cut-outs.
#pragma once

#include "gl/texture.h"
#include "scene/scene.h"

// Vertex attribute locations, as shadow/common/caster.glsl declares them.
enum { ATTRIBUTE_POSITION, ATTRIBUTE_UV, FIRST_INSTANCE_ATTRIBUTE, INSTANCE_ATTRIBUTES = 5 };

// A vertex array with the instances' attributes enabled.
GLuint gn_create_caster_array(const gl_functions *gl);

// Brings the copies of all that has changed up to date.
bool gn_upload_meshes(device *device, scene *scene);

// Builds the ray tree and the thin edges, if it has not. The mesh must have been uploaded.
bool gn_mesh_prepare_for_rays(device *device, mesh *mesh);

void gn_bind_cutout(const device *device, int unit, const cutout *cutout);

// Also its cut-out's, if no other mesh has that.
void gn_release_uploads(device *device, mesh *mesh);

uint64_t gn_uploaded_bytes(const scene *scene);
