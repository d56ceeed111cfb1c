// What the host lends to a context: its allocator, its log and its cores.
#pragma once

#include <gnomon/gnomon.h>

typedef struct host {
  gn_reallocate_callback reallocate;
  gn_log_callback log;
  void *user;
  gn_result last_error;
  bool mutes_warnings;
  bool is_in_callback;      // A caster's, in the middle of a frame.
  struct workers *workers;  // NULL to do all work on the calling thread.
} host;
