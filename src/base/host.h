// What the host lends to a context: its allocator and its log.
#pragma once

#include <gnomon/gnomon.h>

typedef struct host {
  gn_reallocate_callback reallocate;
  gn_log_callback log;
  void *user;
  gn_result last_error;
  bool is_in_callback;  // A caster's, in the middle of a frame.
} host;
