#include "common/npy.h"

#include <endian.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/output.h"

// With the ten bytes before it, the description is padded to a multiple of 64.
enum { DESCRIPTION_BYTES = 118 };

static bool encode(FILE *file, const void *what) {
  const npy_picture *p = what;
  char *channels = p->channels > 1 ? text_of(", %d", p->channels) : NULL;
  char *description = text_of("{'descr': '%c%c4', 'fortran_order': False, 'shape': (%d, %d%s)}",
                              BYTE_ORDER == LITTLE_ENDIAN ? '<' : '>', p->are_integers ? 'i' : 'f',
                              p->height, p->width, channels ? channels : "");
  fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, DESCRIPTION_BYTES, 0, DESCRIPTION_BYTES - 1,
          description);
  free(description);
  free(channels);
  size_t row_bytes = 4 * (size_t)p->width * (size_t)p->channels;
  for (size_t row = (size_t)p->height; row-- > 0;)
    fwrite((const char *)p->values + row * row_bytes, 1, row_bytes, file);
  return true;
}

bool npy_write(const npy_picture *picture, const char *path) {
  return output_write(path, encode, picture);
}
