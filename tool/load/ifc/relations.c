#include "load/ifc/relations.h"

#include "common/list.h"
#include "common/memory.h"

enum { ITSELF = -1 };

// Which attributes hold the one or many that are asked about, and the answer.
static const struct {
  const char *type;
  relation relation;
  int subjects, answer;
} KINDS[] = {
    {"IFCRELVOIDSELEMENT", OPENINGS_OF, 4, 5},
    {"IFCRELAGGREGATES", WHOLE_OF, 5, 4},
    {"IFCRELDEFINESBYTYPE", TYPE_OF, 4, 5},
    {"IFCRELASSOCIATESMATERIAL", MATERIAL_OF, 4, 5},
    {"IFCSTYLEDITEM", STYLE_OF, 0, 1},
    {"IFCINDEXEDCOLOURMAP", STYLE_OF, 0, ITSELF},
    {"IFCMATERIALDEFINITIONREPRESENTATION", STYLE_OF, 3, 2},
};

step *relations_find(relations *all, relation relation, step entity) {
  return hmget(all->of[relation], entity.text);
}

step relations_find_one(relations *all, relation relation, step entity) {
  step *found = relations_find(all, relation, entity), one = found ? *found : (step){entity.file};
  one.depth = entity.depth + 1;  // So that a loop of relations ends, as one of references does.
  return one;
}

static void relate(relations *all, relation relation, step subject, step answer) {
  if (!subject.text || !answer.text) return;
  step *answers = relations_find(all, relation, subject);
  arrput(answers, answer);
  hmput(all->of[relation], subject.text, answers);
}

void relations_add(relations *all, step entity) {
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
    if (!step_is(entity, KINDS[i].type)) continue;
    step subjects = step_at(entity, KINDS[i].subjects);
    step answer = KINDS[i].answer == ITSELF ? entity : step_at(entity, KINDS[i].answer);
    if (subjects.id)
      relate(all, KINDS[i].relation, subjects, answer);
    else
      STEP_EACH (subject, subjects) relate(all, KINDS[i].relation, subject, answer);
  }
}

// Styles and materials come in many wrappings, such as layers and profiles. The first one counts.
static step search(relations *all, step within) {
  if (step_is(within, "IFCSURFACESTYLESHADING IFCSURFACESTYLERENDERING IFCINDEXEDCOLOURMAP"))
    return within;
  if (step_is(within, "IFCMATERIAL")) within = relations_find_one(all, STYLE_OF, within);
  if (step_is(within, "IFCSTYLEDITEM")) within = step_at(within, 1);
  step found = {0};
  for (step part = step_first(within); part.slot && !found.text; part = step_next(part))
    found = search(all, part);
  return found;
}

step item_style(relations *all, step item) {
  const step *choices = relations_find(all, STYLE_OF, item);
  FOR_EACH (const step, styles, choices) {
    step found = search(all, *styles);
    if (found.text) return found;
  }
  return step_is(item, "IFCBOOLEAN*") ? item_style(all, step_at(item, 1)) : (step){0};
}

step element_style(relations *all, step element) {
  step own = search(all, relations_find_one(all, MATERIAL_OF, element));
  step type = relations_find_one(all, TYPE_OF, element);
  return own.text ? own : search(all, relations_find_one(all, MATERIAL_OF, type));
}
