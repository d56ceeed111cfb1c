// Stencil shadow volumes by Ogre 1.12. It needs an X display.
#include <Ogre.h>

#include "peer.hpp"
#include "two_sided.hpp"

namespace bench {
namespace {

// Volumes use 16-bit indices and twice the vertices, so large meshes are cut into submeshes.
constexpr size_t MOST_VERTICES = 32768;
constexpr size_t SHADOW_INDICES = 1 << 20;

Ogre::Vector3 to_ogre(const Vec &v) { return {float(v.x), float(v.y), float(v.z)}; }

Ogre::MeshPtr make_mesh(Mesh mesh, const std::string &name) {
  make_two_sided(mesh);
  Ogre::ManualObject builder(name);
  for (size_t i = 0; i < mesh.indices.size();) {
    std::map<unsigned, unsigned> local;
    builder.begin("white");
    for (; i < mesh.indices.size() && (i % 3 != 0 || local.size() + 3 <= MOST_VERTICES); i++) {
      auto [entry, is_new] = local.emplace(mesh.indices[i], local.size());
      if (is_new) builder.position(to_ogre(mesh.vertices[entry->first]));
      builder.index(entry->second);
    }
    builder.end();
  }
  Ogre::MeshPtr result = builder.convertToMesh(name);
  result->prepareForShadowVolume();
  result->buildEdgeList();
  return result;
}

Mesh transformed(Mesh mesh, const aiMatrix3x3t<double> &matrix) {
  for (aiVector3D &v : mesh.vertices) v = matrix * Vec(v);
  if (matrix.Determinant() < 0) std::reverse(mesh.indices.begin(), mesh.indices.end());
  return mesh;
}

// Instances share meshes, except those that are sheared, which a node cannot express, or mirrored,
// whose volumes would count backwards.
void add_model(Ogre::SceneManager &manager, const Scene &scene) {
  std::vector<Ogre::MeshPtr> shared(scene.meshes.size());
  int made = 0;
  auto make = [&](const Mesh &mesh) { return make_mesh(mesh, "mesh" + std::to_string(made++)); };
  for (const Instance &instance : scene.instances) {
    const Matrix &transform = instance.transform;
    const Mesh &mesh = scene.meshes[instance.mesh];
    Vec scale, position;
    aiQuaterniont<double> turn;
    transform.Decompose(scale, turn, position);
    Ogre::SceneNode *node = manager.getRootSceneNode()->createChildSceneNode(to_ogre(position));
    if (transform.Determinant() > 0 &&
        transform.Equal(Matrix(scale, turn, position), 1e-5 * scale.Length())) {
      if (!shared[instance.mesh]) shared[instance.mesh] = make(mesh);
      node->setScale(to_ogre(scale));
      node->setOrientation(float(turn.w), float(turn.x), float(turn.y), float(turn.z));
      node->attachObject(manager.createEntity(shared[instance.mesh]));
    } else {
      node->attachObject(
          manager.createEntity(make(transformed(mesh, aiMatrix3x3t<double>(transform)))));
    }
  }
}

// Ogre's own flat-colour programs serve as the surface shader.
void make_material() {
  Ogre::MaterialPtr material =
      Ogre::MaterialManager::getSingleton().create("white", Ogre::RGN_DEFAULT);
  Ogre::Pass *pass = material->getTechnique(0)->getPass(0);
  pass->setLightingEnabled(false);
  pass->setCullingMode(Ogre::CULL_NONE);
  pass->setVertexProgram("Ogre/ShadowBlendVP");
  pass->setFragmentProgram("Ogre/ShadowBlendFP");
  pass->getFragmentProgramParameters()->setNamedConstant("shadowColor", Ogre::ColourValue::White);
}

class OgreVolumes : public Peer {
  Ogre::Root &root = Ogre::Root::getSingleton();
  Ogre::RenderWindow *window = nullptr;
  Ogre::SceneManager *manager = nullptr;
  Ogre::SceneNode *light_node = nullptr;

  void open_window(const Options &options) {
    root.loadPlugin(PLUGIN_DIR "/RenderSystem_GL3Plus");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    window = root.createRenderWindow("ogre_volumes", unsigned(options.width),
                                     unsigned(options.height), false);
    auto &resources = Ogre::ResourceGroupManager::getSingleton();
    resources.addResourceLocation(MEDIA_DIR "/ShadowVolume", "FileSystem", Ogre::RGN_INTERNAL);
    resources.initialiseAllResourceGroups();
  }

  void add_camera(const Options &options) {
    Ogre::Camera *camera = manager->createCamera("camera");
    camera->setNearClipDistance(float(options.near));
    camera->setFarClipDistance(float(options.far));
    camera->setFOVy(Ogre::Degree(float(options.fov)));
    camera->setAspectRatio(float(aspect(options)));
    if (options.ortho > 0) {  // There is no infinite far plane here, so volumes must end.
      camera->setProjectionType(Ogre::PT_ORTHOGRAPHIC);
      camera->setOrthoWindowHeight(float(options.ortho));
      manager->setShadowUseInfiniteFarPlane(false);
      manager->setShadowDirectionalLightExtrusionDistance(float(options.far));
    } else {
      camera->setFarClipDistance(0);
    }
    Ogre::SceneNode *node = manager->getRootSceneNode()->createChildSceneNode();
    node->attachObject(camera);
    node->setFixedYawAxis(true, to_ogre(options.up));
    node->lookAt(to_ogre(options.target), Ogre::Node::TS_WORLD);
    window->addViewport(camera)->setBackgroundColour(Ogre::ColourValue::White);
  }

 public:
  explicit OgreVolumes(const Options &options) {
    open_window(options);
    manager = root.createSceneManager();
    manager->setShadowColour(Ogre::ColourValue::Black);
    manager->setShadowIndexBufferSize(SHADOW_INDICES);
    make_material();
    add_model(*manager, load_scene(options));
    add_camera(options);
    Ogre::Light *light = manager->createLight();  // A spot casts the same volumes as a point light.
    light->setType(options.light.kind == Light::SUN ? Ogre::Light::LT_DIRECTIONAL
                                                    : Ogre::Light::LT_POINT);
    light_node = manager->getRootSceneNode()->createChildSceneNode();
    light_node->attachObject(light);
  }

  void set_shadows(bool on) override {
    manager->setShadowTechnique(on ? Ogre::SHADOWTYPE_STENCIL_MODULATIVE : Ogre::SHADOWTYPE_NONE);
  }

  // Buffers are not swapped: copying the picture to the X server is no part of a frame.
  void draw(const Light &light) override {
    light_node->setPosition(to_ogre(light.position));
    light_node->resetOrientation();
    if (light.kind == Light::SUN)
      light_node->setDirection(to_ogre(light.direction), Ogre::Node::TS_WORLD);
    root._fireFrameStarted();
    window->update(false);
    root._fireFrameRenderingQueued();
    root._fireFrameEnded();
  }
};

std::unique_ptr<Peer> create(const Options &options) {
  return std::make_unique<OgreVolumes>(options);
}

}  // namespace
}  // namespace bench

int main(int argc, char **argv) {
  Ogre::LogManager logs;
  logs.createLog("", true, false, true);  // Keeps Ogre's log off the console and the disk.
  Ogre::Root root("", "", "");            // Outlives the exceptions, whose text is in its plugins.
  return bench::run(argc, argv, bench::create);
}
