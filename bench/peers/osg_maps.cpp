// Shadow maps by OpenSceneGraph's ViewDependentShadowMap, drawn without a display through EGL.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <osg/ComputeBoundsVisitor>
#include <osg/Geometry>
#include <osgShadow/ShadowedScene>
#include <osgShadow/ViewDependentShadowMap>
#include <osgViewer/Viewer>

#include "peer.hpp"
#include "scene.hpp"

namespace bench {
namespace {

// The maps have gnomon's default budget of texels.
constexpr short SUN_MAPS = 2, SUN_SIDE = 4096, LAMP_SIDE = 2048;

// The smaller it is, the more the warped maps favour what is near.
constexpr double NEAR_RATIO = 0.6;

// The casters' polygon offset.
constexpr float OFFSET_FACTOR = 2, OFFSET_UNITS = 4;

constexpr char VERTEX_SHADER[] = R"(
varying vec4 place[2];
void main() {
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  vec4 seen = gl_ModelViewMatrix * gl_Vertex;
#if MAPS > 0
  place[0] = seen * mat4(gl_EyePlaneS[1], gl_EyePlaneT[1], gl_EyePlaneR[1], gl_EyePlaneQ[1]);
#endif
#if MAPS > 1
  place[1] = seen * mat4(gl_EyePlaneS[2], gl_EyePlaneT[2], gl_EyePlaneR[2], gl_EyePlaneQ[2]);
#endif
})";

constexpr char FRAGMENT_SHADER[] = R"(
uniform sampler2DShadow shadowTexture0, shadowTexture1;
varying vec4 place[2];
void main() {
  float lit = 1.0;
#if MAPS > 0
  lit *= shadow2DProj(shadowTexture0, place[0]).r;
#endif
#if MAPS > 1
  lit *= shadow2DProj(shadowTexture1, place[1]).r;
#endif
  gl_FragColor = vec4(lit);
})";

osg::Vec3d to_osg(const Vec &v) { return {v.x, v.y, v.z}; }

osg::Program *make_program(unsigned maps) {
  std::string head = "#version 120\n#define MAPS " + std::to_string(maps);
  auto *program = new osg::Program;
  program->addShader(new osg::Shader(osg::Shader::VERTEX, head + VERTEX_SHADER));
  program->addShader(new osg::Shader(osg::Shader::FRAGMENT, head + FRAGMENT_SHADER));
  return program;
}

EGLDisplay open_first_device() {
  auto query_devices = PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  if (query_devices != nullptr) query_devices(1, &device, &count);
  if (count == 0) throw std::runtime_error("there is no EGL device");
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display, nullptr, nullptr) != EGL_TRUE ||
      eglBindAPI(EGL_OPENGL_API) != EGL_TRUE)
    throw std::runtime_error("cannot start EGL");
  return display;
}

void open_context(const Options &options) {
  EGLDisplay display = open_first_device();
  const EGLint wanted[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_BIT,
                           EGL_RED_SIZE,
                           8,
                           EGL_DEPTH_SIZE,
                           24,
                           EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, options.width, EGL_HEIGHT, options.height, EGL_NONE};
  EGLConfig configs[256];
  EGLint count = 0;
  eglChooseConfig(display, wanted, configs, EGLint(std::size(configs)), &count);
  for (EGLint i = 0; i < count; i++) {
    EGLint red = 0;
    eglGetConfigAttrib(display, configs[i], EGL_RED_SIZE, &red);
    if (red != 8) continue;  // Deeper colour formats are listed first.
    EGLSurface surface = eglCreatePbufferSurface(display, configs[i], size);
    EGLContext context = eglCreateContext(display, configs[i], EGL_NO_CONTEXT, nullptr);
    if (surface != nullptr && context != nullptr &&
        eglMakeCurrent(display, surface, surface, context) == EGL_TRUE)
      return;
  }
  throw std::runtime_error("cannot make an OpenGL context");
}

osg::Group *make_model(const Scene &scene) {
  std::vector<osg::ref_ptr<osg::Geometry>> shapes;
  for (const Mesh &mesh : scene.meshes) {
    auto *vertices = new osg::Vec3Array;
    for (const aiVector3D &v : mesh.vertices) vertices->push_back({v.x, v.y, v.z});
    osg::Geometry *shape = shapes.emplace_back(new osg::Geometry);
    shape->setUseDisplayList(false);
    shape->setUseVertexBufferObjects(true);
    shape->setVertexArray(vertices);
    shape->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
  }
  auto *model = new osg::Group;
  for (Instance instance : scene.instances) {
    auto *node = new osg::MatrixTransform(osg::Matrixd(&instance.transform.Transpose().a1));
    node->addChild(shapes[instance.mesh]);
    model->addChild(node);
  }
  return model;
}

// Only receivers look up the maps, and the casters' pass has no colour buffer.
class Technique : public osgShadow::ViewDependentShadowMap {
 public:
  void createShaders() override {
    ViewDependentShadowMap::createShaders();
    _program = make_program(getShadowedScene()->getShadowSettings()->getNumShadowMapsPerLight());
    _polygonOffset->setFactor(OFFSET_FACTOR);
    _polygonOffset->setUnits(OFFSET_UNITS);
  }

  void cullShadowCastingScene(osgUtil::CullVisitor *visitor, osg::Camera *camera) const override {
    camera->setImplicitBufferAttachmentMask(0, 0);
    camera->setClearMask(GL_DEPTH_BUFFER_BIT);
    ViewDependentShadowMap::cullShadowCastingScene(visitor, camera);
  }
};

// Warped maps, fitted to the visible triangles and cropped to the casters.
void configure(osgShadow::ShadowSettings &settings, const Light &light) {
  bool is_sun = light.kind == Light::SUN;
  settings.setNumShadowMapsPerLight(is_sun ? SUN_MAPS : 1);
  settings.setTextureSize(is_sun ? osg::Vec2s(SUN_SIDE, SUN_SIDE / SUN_MAPS)
                                 : osg::Vec2s(LAMP_SIDE, LAMP_SIDE));
  settings.setShadowMapProjectionHint(osgShadow::ShadowSettings::PERSPECTIVE_SHADOW_MAP);
  settings.setComputeNearFarModeOverride(osg::Camera::COMPUTE_NEAR_FAR_USING_PRIMITIVES);
  settings.setMinimumShadowMapNearFarRatio(NEAR_RATIO);
  settings.setCastsShadowTraversalMask(1);  // Any mask but the default turns cropping on.
}

void aim(osg::Camera &camera, const Options &options) {
  double top = options.ortho / 2, right = top * aspect(options);
  if (options.ortho > 0)
    camera.setProjectionMatrixAsOrtho(-right, right, -top, top, options.near, options.far);
  else
    camera.setProjectionMatrixAsPerspective(options.fov, aspect(options), options.near,
                                            options.far);
  camera.setViewMatrixAsLookAt({}, to_osg(options.target), to_osg(options.up));
  camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
  camera.setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING);
  camera.setClearColor({1, 1, 1, 1});
}

class OsgMaps : public Peer {
  osgViewer::Viewer viewer;
  osg::ref_ptr<osg::Group> model, root = new osg::Group;
  osg::ref_ptr<osgShadow::ShadowedScene> shadowed = new osgShadow::ShadowedScene;
  osg::ref_ptr<osg::LightSource> source = new osg::LightSource;
  osg::Vec3d target;

 public:
  explicit OsgMaps(const Options &options)
      : model(make_model(load_scene(options))), target(to_osg(options.target)) {
    osg::ComputeBoundsVisitor bounds;
    model->accept(bounds);
    if (options.light.kind == Light::POINT &&
        bounds.getBoundingBox().contains(to_osg(options.light.position)))
      throw Unsupported("it has no cube maps, for a lamp inside the scene");

    configure(*shadowed->getShadowSettings(), options.light);
    shadowed->setShadowTechnique(new Technique);
    shadowed->addChild(model);
    root->getOrCreateStateSet()->setAttribute(make_program(0));
    source->setCullingActive(false);
    root->addChild(source);
    root->addChild(shadowed);

    open_context(options);
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, options.width, options.height);
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setLightingMode(osg::View::NO_LIGHT);
    viewer.setSceneData(root);
    aim(*viewer.getCamera(), options);
    viewer.realize();
  }

  void set_shadows(bool on) override { root->setChild(1, on ? shadowed.get() : model.get()); }

  // A point light gets one map of at most 160 degrees, aimed at what the camera looks at.
  void draw(const Light &light) override {
    osg::Light &lamp = *source->getLight();
    osg::Vec3d position = to_osg(light.position), direction = to_osg(light.direction);
    lamp.setPosition(light.kind == Light::SUN ? osg::Vec4(-direction, 0) : osg::Vec4(position, 1));
    lamp.setDirection(light.kind == Light::POINT ? target - position : direction);
    lamp.setSpotCutoff(float(light.kind == Light::SPOT ? light.cone / 2 : 180));
    viewer.frame();
  }
};

std::unique_ptr<Peer> create(const Options &options) { return std::make_unique<OsgMaps>(options); }

}  // namespace
}  // namespace bench

int main(int argc, char **argv) { return bench::run(argc, argv, bench::create); }
