// Drops a file on a window, by the XDND protocol, as a file manager does. Usage: drop WINDOW URI
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

enum { XDND_VERSION = 5 };

typedef struct drag {
  Display *display;
  Window source, target;
} drag;

static Atom atom(const drag *drag, const char *name) {
  return XInternAtom(drag->display, name, False);
}

static void tell(const drag *drag, const char *type, long flags, long detail, long action) {
  XEvent event = {.xclient = {ClientMessage, .window = drag->target,
                              .message_type = atom(drag, type), .format = 32,
                              .data.l = {(long)drag->source, flags, detail, 0, action}}};
  XSendEvent(drag->display, drag->target, False, NoEventMask, &event);
}

static void hand_over(const drag *drag, const XSelectionRequestEvent *request, const char *uri) {
  XChangeProperty(drag->display, request->requestor, request->property, request->target, 8,
                  PropModeReplace, (const unsigned char *)uri, (int)strlen(uri));
  XEvent event = {.xselection = {SelectionNotify, .requestor = request->requestor,
                                 .selection = request->selection, .target = request->target,
                                 .property = request->property, .time = request->time}};
  XSendEvent(drag->display, request->requestor, False, NoEventMask, &event);
}

int main(int argc, char **argv) {
  drag drag = {argc == 3 ? XOpenDisplay(NULL) : NULL};
  if (!drag.display) return EXIT_FAILURE;
  drag.target = strtoul(argv[1], NULL, 0);
  drag.source =
      XCreateSimpleWindow(drag.display, DefaultRootWindow(drag.display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(drag.display, atom(&drag, "XdndSelection"), drag.source, CurrentTime);
  tell(&drag, "XdndEnter", XDND_VERSION << 24, (long)atom(&drag, "text/uri-list"), 0);
  tell(&drag, "XdndPosition", 0, 0, (long)atom(&drag, "XdndActionCopy"));
  tell(&drag, "XdndDrop", 0, CurrentTime, 0);
  XEvent event = {0};
  while (event.type != ClientMessage || event.xclient.message_type != atom(&drag, "XdndFinished")) {
    XNextEvent(drag.display, &event);
    if (event.type == SelectionRequest) hand_over(&drag, &event.xselectionrequest, argv[2]);
  }
  XCloseDisplay(drag.display);
  return EXIT_SUCCESS;
}
