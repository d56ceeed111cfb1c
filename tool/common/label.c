#include "common/label.h"

#include <ctype.h>
#include <string.h>

label label_of(const char *text) {
  label out = {0};
  size_t length = text ? strnlen(text, sizeof out.text - 1) : 0;
  while (length && (text[length] & 0xC0) == 0x80) length--;
  for (size_t i = 0; i < length; i++)
    out.text[i] = (char)(iscntrl((unsigned char)text[i]) ? ' ' : text[i]);
  return out;
}
