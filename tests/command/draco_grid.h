// Draco's encoder, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// A flat square of `side` vertices each way, a unit apart, as floats or 16-bit numbers. To free.
char *draco_grid(int side, bool is_quantized, size_t *size);

#ifdef __cplusplus
}
#endif
