#include "common/messages.h"
#include "common/paths.h"
#include "load/import/import.h"
#include "load/within_limits.h"

enum { NOT_YET_MADE = -2 };

// How one mesh's vertices are to be read.
typedef struct vertex_source {
  const struct aiVector3D *positions, *normals, *uvs;
  const struct aiColor4D *colors;
  mat3s image_from_uv;
  float gamma;
  bool has_alpha;
} vertex_source;

static uint8_t to_byte(float share, float gamma) {
  return (uint8_t)lroundf(255 * powf(fminf(fmaxf(share, 0), 1), gamma));
}

static vertex read_vertex(const vertex_source *from, unsigned i) {
  vertex v = {.position = from_assimp(from->positions[i]), .color = {255, 255, 255, 255}};
  if (from->normals && glms_vec3_isvalid(from_assimp(from->normals[i])))
    v.normal = from_assimp(from->normals[i]);
  if (from->uvs) {
    vec3s uv = glms_mat3_mulv(from->image_from_uv, VEC3(from->uvs[i].x, from->uvs[i].y, 1));
    if (glms_vec3_isvalid(uv)) v.uv = glms_vec2(uv);
  }
  if (from->colors) {
    v.color[0] = to_byte(from->colors[i].r, from->gamma);
    v.color[1] = to_byte(from->colors[i].g, from->gamma);
    v.color[2] = to_byte(from->colors[i].b, from->gamma);
    if (from->has_alpha) v.color[3] = to_byte(from->colors[i].a, 1);
  }
  return v;
}

bool import_has_vertex_alpha(const import *import, const struct aiMesh *mesh) {
  float least = 1, most = 0;
  for (unsigned i = 0; import->gltf && mesh->mColors[0] && i < mesh->mNumVertices; i++) {
    least = fminf(least, mesh->mColors[0][i].a);
    most = fmaxf(most, mesh->mColors[0][i].a);
  }
  return least < 1 && (most > 0 || !import->gltf->has_rgb_colors);
}

// STL's normals are flat at best, and often wrong. Only glTF's colours are linear.
static vertex_source source_of(const import *import, const struct aiMesh *from) {
  mapping mapping = import->mappings[from->mMaterialIndex];
  bool has_channel =
      mapping.channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && from->mTextureCoords[mapping.channel];
  return (vertex_source){from->mVertices,
                         path_has_extension(import->path, ".stl") ? NULL : from->mNormals,
                         from->mTextureCoords[has_channel ? mapping.channel : 0],
                         from->mColors[0],
                         mapping.image_from_uv,
                         import->gltf ? 1 : 2.2F,
                         import_has_vertex_alpha(import, from)};
}

static bool check_mesh(const import *import, const struct aiMesh *from) {
  const char *fault = NULL;
  for (unsigned i = 0; i < from->mNumVertices; i++)
    if (!glms_vec3_isvalid(from_assimp(from->mVertices[i])))
      fault = "a vertex that is not a number";
  for (unsigned i = 0; i < from->mNumFaces; i++)
    for (unsigned k = 0; k < from->mFaces[i].mNumIndices; k++)
      if (from->mFaces[i].mIndices[k] >= from->mNumVertices) fault = "a face with a missing vertex";
  return !fault || complain("%s has %s, in the mesh \"%s\"; export it again", import->path, fault,
                            from->mName.data);
}

static bool add_mesh(import *import, const struct aiMesh *from, int *number) {
  *number = LEFT_OUT;
  if (import->model->materials[from->mMaterialIndex].cutoff > 1) return true;
  import->stored_triangles += from->mNumFaces;
  if (!within_limit(import->path, LIMIT_STORED_TRIANGLES, import->stored_triangles) ||
      !check_mesh(import, from))
    return false;
  mesh mesh = {.material = (int)from->mMaterialIndex};
  for (unsigned i = 0; i < from->mNumFaces; i++)
    for (unsigned k = 0; from->mFaces[i].mNumIndices == 3 && k < 3; k++)
      arrput(mesh.indices, from->mFaces[i].mIndices[k]);
  if (!mesh.indices) return true;
  vertex_source source = source_of(import, from);
  arrsetlen(mesh.vertices, from->mNumVertices);
  for (unsigned i = 0; i < from->mNumVertices; i++) mesh.vertices[i] = read_vertex(&source, i);
  *number = model_add_mesh(import->model, mesh);
  return true;
}

// A mesh that changes shape is copied for each use, until import_deformer finds that it need not
// be.
static bool add_instance(import *import, unsigned assimp_number, int node, pose node_from_mesh) {
  const struct aiMesh *from = import->scene->mMeshes[assimp_number];
  model *model = import->model;
  bool deforms = from->mNumBones || from->mNumAnimMeshes;
  int *mesh = &import->mesh_numbers[assimp_number];
  if ((deforms || *mesh == NOT_YET_MADE) && !add_mesh(import, from, mesh)) return false;
  if (*mesh == LEFT_OUT) return true;
  import_attach(import, ATTACHED_INSTANCE, arrlen(model->instances), node, node_from_mesh);
  arrput(model->instances, ((instance){*mesh}));
  import->drawn_triangles += (double)arrlen(model->meshes[*mesh].indices) / 3;
  return within_limit(import->path, LIMIT_INSTANCES, (double)arrlen(model->instances)) &&
         within_limit(import->path, LIMIT_DRAWN_TRIANGLES, import->drawn_triangles) &&
         (!deforms || import_deformer(import, from, node));
}

bool import_meshes(import *import) {
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++)
    arrput(import->mesh_numbers, NOT_YET_MADE);
  bool added = true;
  for (int node = 1; added && node < arrlen(import->nodes); node++) {
    const struct aiNode *from = import->nodes[node];
    pose *copies = NULL;
    added = gltf_read_copies(import->gltf, import_gltf_node(import, node), &copies);
    FOR_EACH (const pose, copy, copies)
      for (unsigned i = 0; added && i < from->mNumMeshes; i++)
        added = add_instance(import, from->mMeshes[i], node, *copy);
    arrfree(copies);
  }
  return added;
}
