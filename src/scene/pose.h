// A skinned caster's joints. The GPU skins what it draws; what the CPU traces, extrudes or packs as
// glass comes from a posed copy of the mesh, made only when it is asked for.
#pragma once

#include "scene/mesh.h"

// Starts as all zeros, but for the copy's slot.
typedef struct pose {
  uint64_t id;                 // In the scene's pool.
  ARRAY(joint_matrix) joints;  // As geometry/skin.h counts them.
  compact_box bounds;
  double volume_scale;
  uint32_t first_vertex;  // Among those that the GPU has skinned.

  mesh copy;  // Its triangles, UVs and cut-out are its source's.
  bool is_copied;
  ARRAY(struct posed_vertex { float at[3]; }) vertices;
} pose;

// Call it when the joints or the mesh's vertices have moved.
void gn_pose_refit(pose *pose, const mesh *source);

// Brings the copy up to date.
bool gn_pose_prepare_copy(host *host, pose *pose, mesh *source);

// Call it before the pose is given another mesh.
void gn_pose_release_copy(host *host, pose *pose);
