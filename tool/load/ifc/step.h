// The text in which IFC is saved (ISO 10303-21). It knows no schema: attributes go by position.
#pragma once

#include "load/bytes.h"

typedef struct step_entity {
  size_t id;
  const char *text;
} step_entity;

typedef struct step_file {
  step_entity *entities;  // A list, in order of id.
  size_t faults;          // How often a reference has led to nothing, or a number was absurd.
  bool is_too_deep;       // A chain of references was too long, or a loop. None is followed since.
} step_file;

// An entity, a list or a plain value. References are followed as they are met.
typedef struct step {
  step_file *file;
  const char *text;  // It identifies an entity. NULL if the value is unset or missing.
  const char *slot;  // Where it is written in its list. NULL past the end.
  size_t id;         // 0 unless it is an entity.
  int depth;         // How many lists and entities were entered on the way to it.
} step;

// False if the text stops before its closing line. What it reads lasts as long as the process.
bool step_open(bytes text, step_file *out);

step step_entity_at(step_file *file, size_t index);

// The items of a list, the attributes of an entity, or what a typed value holds.
step step_first(step of);
step step_next(step item);
step step_at(step of, int index);

#define STEP_EACH(item, of) \
  for (step item = step_first(of); item.slot; item = step_next(item))  // NOLINT(bugprone-macro-*)

// An entity's type, or the whole of a plain value: IFCWALL, .T. or 'Body'.
bytes step_name(step value);

// Whether that name is one of these, which spaces part, in either case. A * ends a prefix.
bool step_is(step value, const char *names);

double step_number(step value, double otherwise);

static inline double step_number_at(step of, int index) {
  return step_number(step_at(of, index), 0);
}
