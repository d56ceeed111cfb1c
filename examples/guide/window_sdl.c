#include "window.h"

window window_open(void) {
  if (SDL_Init(SDL_INIT_VIDEO)) return (window){0};
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window *handle =
      SDL_CreateWindow("A box", 0, 0, 640, 480, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  return (window){handle && SDL_GL_CreateContext(handle) ? handle : NULL};
}

bool window_next_frame(window *window) {
  SDL_GL_SwapWindow(window->handle);
  for (SDL_Event event; SDL_PollEvent(&event);)
    if (event.type == SDL_QUIT) return false;
  SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
  window->seconds = (float)SDL_GetTicks() / 1000;
  return true;
}
