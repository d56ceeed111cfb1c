// What some calls to the library cost, when it has GL through the tap.
#pragma once

#include <cjson/cJSON.h>

typedef struct crowd_cost {
  double total_ms;  // Until GL has finished.
  double own_ms;    // Of processor time in the library, outside GL.
  long gl_calls, uploaded_bytes;
} crowd_cost;

// Both wait for GL. The first's result is only for the second.
crowd_cost cost_begin(void);
crowd_cost cost_end(crowd_cost start);

cJSON *cost_describe(crowd_cost cost);
