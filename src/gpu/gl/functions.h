// The GL functions that the library calls, loaded from the host's loader.
#pragma once

#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall  // Or the next header brings windows.h, with its `near` and `far`.
#endif
#include <GL/glcorearb.h>

#include "base/host.h"

#ifdef __EMSCRIPTEN__  // WebGL cannot map buffers.
#define GL_MAPPING_FUNCTIONS(X)
#else
#define GL_MAPPING_FUNCTIONS(X) X(MapBufferRange, MAPBUFFERRANGE) X(UnmapBuffer, UNMAPBUFFER)
#endif

// In both OpenGL 3.3 and ES 3.0.
// clang-format off
#define GL_BASELINE_FUNCTIONS(X) \
  GL_MAPPING_FUNCTIONS(X) \
  X(ActiveTexture, ACTIVETEXTURE) \
  X(AttachShader, ATTACHSHADER) \
  X(BeginQuery, BEGINQUERY) \
  X(BindBuffer, BINDBUFFER) \
  X(BindBufferBase, BINDBUFFERBASE) \
  X(BindBufferRange, BINDBUFFERRANGE) \
  X(BindFramebuffer, BINDFRAMEBUFFER) \
  X(BindSampler, BINDSAMPLER) \
  X(BindTexture, BINDTEXTURE) \
  X(BindVertexArray, BINDVERTEXARRAY) \
  X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) \
  X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
  X(BufferData, BUFFERDATA) \
  X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
  X(ClearBufferfv, CLEARBUFFERFV) \
  X(ClearBufferiv, CLEARBUFFERIV) \
  X(ClearBufferuiv, CLEARBUFFERUIV) \
  X(ClientWaitSync, CLIENTWAITSYNC) \
  X(ColorMask, COLORMASK) \
  X(CompileShader, COMPILESHADER) \
  X(CreateProgram, CREATEPROGRAM) \
  X(CreateShader, CREATESHADER) \
  X(CullFace, CULLFACE) \
  X(DeleteBuffers, DELETEBUFFERS) \
  X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
  X(DeleteProgram, DELETEPROGRAM) \
  X(DeleteQueries, DELETEQUERIES) \
  X(DeleteSamplers, DELETESAMPLERS) \
  X(DeleteShader, DELETESHADER) \
  X(DeleteSync, DELETESYNC) \
  X(DeleteTextures, DELETETEXTURES) \
  X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
  X(DepthFunc, DEPTHFUNC) \
  X(DepthMask, DEPTHMASK) \
  X(Disable, DISABLE) \
  X(DrawArrays, DRAWARRAYS) \
  X(DrawArraysInstanced, DRAWARRAYSINSTANCED) \
  X(DrawBuffers, DRAWBUFFERS) \
  X(Enable, ENABLE) \
  X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
  X(EndQuery, ENDQUERY) \
  X(FenceSync, FENCESYNC) \
  X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
  X(FramebufferTextureLayer, FRAMEBUFFERTEXTURELAYER) \
  X(FrontFace, FRONTFACE) \
  X(GenBuffers, GENBUFFERS) \
  X(GenFramebuffers, GENFRAMEBUFFERS) \
  X(GenQueries, GENQUERIES) \
  X(GenSamplers, GENSAMPLERS) \
  X(GenTextures, GENTEXTURES) \
  X(GenVertexArrays, GENVERTEXARRAYS) \
  X(GetError, GETERROR) \
  X(GetFloatv, GETFLOATV) \
  X(GetFramebufferAttachmentParameteriv, GETFRAMEBUFFERATTACHMENTPARAMETERIV) \
  X(GetInteger64i_v, GETINTEGER64I_V) \
  X(GetIntegerv, GETINTEGERV) \
  X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
  X(GetProgramiv, GETPROGRAMIV) \
  X(GetQueryObjectuiv, GETQUERYOBJECTUIV) \
  X(GetShaderInfoLog, GETSHADERINFOLOG) \
  X(GetShaderiv, GETSHADERIV) \
  X(GetString, GETSTRING) \
  X(GetStringi, GETSTRINGI) \
  X(GetTexParameteriv, GETTEXPARAMETERIV) \
  X(GetUniformBlockIndex, GETUNIFORMBLOCKINDEX) \
  X(GetUniformLocation, GETUNIFORMLOCATION) \
  X(IsEnabled, ISENABLED) \
  X(IsProgram, ISPROGRAM) \
  X(IsTexture, ISTEXTURE) \
  X(LineWidth, LINEWIDTH) \
  X(LinkProgram, LINKPROGRAM) \
  X(PixelStorei, PIXELSTOREI) \
  X(PolygonOffset, POLYGONOFFSET) \
  X(ReadBuffer, READBUFFER) \
  X(ReadPixels, READPIXELS) \
  X(SamplerParameteri, SAMPLERPARAMETERI) \
  X(Scissor, SCISSOR) \
  X(ShaderSource, SHADERSOURCE) \
  X(StencilFuncSeparate, STENCILFUNCSEPARATE) \
  X(StencilMaskSeparate, STENCILMASKSEPARATE) \
  X(StencilOpSeparate, STENCILOPSEPARATE) \
  X(TexImage2D, TEXIMAGE2D) \
  X(TexImage3D, TEXIMAGE3D) \
  X(TexParameteri, TEXPARAMETERI) \
  X(TexSubImage2D, TEXSUBIMAGE2D) \
  X(TexSubImage3D, TEXSUBIMAGE3D) \
  X(Uniform1i, UNIFORM1I) \
  X(Uniform4uiv, UNIFORM4UIV) \
  X(UniformBlockBinding, UNIFORMBLOCKBINDING) \
  X(UseProgram, USEPROGRAM) \
  X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
  X(VertexAttribIPointer, VERTEXATTRIBIPOINTER) \
  X(Viewport, VIEWPORT)
// clang-format on

#define GL_DESKTOP_FUNCTIONS(X)                     \
  X(ClampColor, CLAMPCOLOR)                         \
  X(GetMultisamplefv, GETMULTISAMPLEFV)             \
  X(DepthRange, DEPTHRANGE)                         \
  X(GetQueryObjectui64v, GETQUERYOBJECTUI64V)       \
  X(QueryCounter, QUERYCOUNTER)                     \
  X(GetTexLevelParameteriv, GETTEXLEVELPARAMETERIV) \
  X(PolygonMode, POLYGONMODE)

// These set one draw buffer's state. ES has both sets from 3.2, and desktop GL the second from 4.0.
#define GL_INDEXED_FUNCTIONS(X) X(ColorMaski, COLORMASKI) X(Disablei, DISABLEI) X(Enablei, ENABLEI)
#define GL_INDEXED_BLEND_FUNCTIONS(X) \
  X(BlendEquationSeparatei, BLENDEQUATIONSEPARATEI) X(BlendFuncSeparatei, BLENDFUNCSEPARATEI)

#define GL_43_FUNCTIONS(X)                            \
  X(BindImageTexture, BINDIMAGETEXTURE)               \
  X(ClearBufferData, CLEARBUFFERDATA)                 \
  X(DispatchCompute, DISPATCHCOMPUTE)                 \
  X(DispatchComputeIndirect, DISPATCHCOMPUTEINDIRECT) \
  X(DrawArraysIndirect, DRAWARRAYSINDIRECT)

#define GL_ES_FUNCTIONS(X) X(DepthRangef, DEPTHRANGEF)

// A function is NULL if the context lacks it.
typedef struct gl_functions {
#define GL_MEMBER(name, upper) PFNGL##upper##PROC name;
  GL_BASELINE_FUNCTIONS(GL_MEMBER)
  GL_DESKTOP_FUNCTIONS(GL_MEMBER)
  GL_ES_FUNCTIONS(GL_MEMBER)
  GL_INDEXED_FUNCTIONS(GL_MEMBER)
  GL_INDEXED_BLEND_FUNCTIONS(GL_MEMBER)
  GL_43_FUNCTIONS(GL_MEMBER)
  GL_MEMBER(Barrier, MEMORYBARRIER)  // Windows has a macro of its own name.
  GL_MEMBER(BindTextures, BINDTEXTURES)
  GL_MEMBER(ClipControl, CLIPCONTROL)
  GL_MEMBER(InvalidateFramebuffer, INVALIDATEFRAMEBUFFER)
  GL_MEMBER(ObjectLabel, OBJECTLABEL)
  GL_MEMBER(PushDebugGroup, PUSHDEBUGGROUP)
  GL_MEMBER(PopDebugGroup, POPDEBUGGROUP)
  GL_MEMBER(GetGraphicsResetStatus, GETGRAPHICSRESETSTATUS)
#undef GL_MEMBER
  int version;                                      // 33 for 3.3.
  bool is_es, has_query_buffers, has_old_features;  // The last are the compatibility profile's.
  bool has_depth_clamp, has_clip_distances;
} gl_functions;

// Fails unless the current context has the baseline.
bool gn_gl_load(host *host, gn_loader get_proc, gl_functions *gl);

// An offset into a bound buffer, as GL takes it.
static inline const void *gl_offset(size_t bytes) {
  return (const void *)bytes;  // NOLINT(performance-no-int-to-ptr)
}
