// IFC points from a relation to what it relates. These look the other way.
#pragma once

#include "load/ifc/step.h"

typedef enum relation {
  OPENINGS_OF,
  WHOLE_OF,  // Of a part, such as a wall's layer.
  TYPE_OF,
  MATERIAL_OF,  // Of an element or a type.
  STYLE_OF,     // Of an item or a material.
  RELATION_COUNT
} relation;

typedef struct relations {
  struct related {
    const char *key;
    step *value;           // A list.
  } * of[RELATION_COUNT];  // Hash maps, by an entity's text.
} relations;

// Takes note of an entity, if it is one of these relations.
void relations_add(relations *all, step entity);

step *relations_find(relations *all, relation relation, step entity);  // A list.
step relations_find_one(relations *all, relation relation, step entity);

// The IfcSurfaceStyleShading or IfcIndexedColourMap of an item, or of an element's material.
step item_style(relations *all, step item);
step element_style(relations *all, step element);
