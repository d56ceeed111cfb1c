// Buildings in IFC, held against the volumes and bounds that their dimensions give.
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "draft.h"
#include "support/check.h"

#define METRES "#9=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);"
#define RECTANGLE(id, sizes) "#" #id "=IFCRECTANGLEPROFILEDEF(.AREA.,$,$," sizes ");"
#define AXES(id, point) \
  "#" #id "=IFCAXIS2PLACEMENT3D(#" #id "1,$,$);#" #id "1=IFCCARTESIANPOINT((" point "));"
#define BLOCK(id, corner, sizes) "#" #id "=IFCBLOCK(#" #id "1," sizes ");" AXES(id##1, corner)

// The product `id`, whose one representation holds the items.
#define PRODUCT(id, type, identifier, items)              \
  "#" #id "=" type "('id',$,'It''s (a, b);',$,$,#4,#" #id \
  "1,$,$);"                                               \
  "#" #id "1=IFCPRODUCTDEFINITIONSHAPE($,$,(#" #id        \
  "2));"                                                  \
  "#" #id "2=IFCSHAPEREPRESENTATION($,'" identifier "',$,(" items "));"
#define WALL(items) PRODUCT(10, "IFCWALL", "Body", items)
#define OPENING(id, identifier, items)                \
  PRODUCT(id, "IFCOPENINGELEMENT", identifier, items) \
  "#" #id "3=IFCRELVOIDSELEMENT('id',$,$,$,#10,#" #id ");"
#define LONG_WALL BLOCK(20, "0.,0.,0.", "10.,1.,3.")

// What is left of a circle's area by its 32 sides.
#define PI_32 (16 * sin(M_PI / 16))

// With no owner history and no spatial structure. Angles are in degrees, and #9 is the length unit.
static char *ifc_of(const char *entities) {
  return text_of(
      "ISO-10303-21;\nHEADER;FILE_SCHEMA(('IFC4'));ENDSEC;\nDATA;\n/* The origin's axes. */\n"
      "#1 = IFCCARTESIANPOINT ((0., 0., 0.));\n#2=IFCAXIS2PLACEMENT3D(#1,$,$);"
      "#3=IFCDIRECTION((0.,0.,1.));#4=IFCLOCALPLACEMENT($,#2);"
      "#5=IFCPROJECT('id',$,$,$,$,$,$,$,#6);#6=IFCUNITASSIGNMENT((#7,#9));"
      "#7=IFCCONVERSIONBASEDUNIT($,.PLANEANGLEUNIT.,'degree',#8);"
      "#8=IFCMEASUREWITHUNIT(IFCPLANEANGLEMEASURE(1.74532925199433E-2),#80);"
      "#80=IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.);\n%s\nENDSEC;\nEND-ISO-10303-21;\n",
      entities);
}

static model *load(const char *entities) {
  char *text = ifc_of(entities);
  model *model = draft_load_text("model.ifc", text);
  free(text);
  return model;
}

// Of the item #20, as a wall's body.
static void assert_volume(const char *entities, double wanted, double share) {
  char *all = text_of(METRES WALL("#20") "%s", entities);
  double volume = measure(load(all)).volume;
  free(all);
  if (!(fabs(volume - wanted) <= share * wanted))
    fail_msg("%s has the volume %g, not %g", entities, volume, wanted);
  assert_silent();
}

// Of the profile #30.
static void assert_area(const char *entities, double wanted, double share) {
  char *all = text_of("#20=IFCEXTRUDEDAREASOLID(#30,$,#3,1.);%s", entities);
  assert_volume(all, wanted, share);
  free(all);
}

TEST(a_building_is_upright_and_in_metres) {
  assert_bounds(load("#9=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);" WALL("#20")
                         BLOCK(20, "1000.,0.,0.", "1000.,2000.,3000.")),
                VEC3(1, 0, -2), VEC3(2, 3, 0));
  assert_bounds(load("#9=IFCCONVERSIONBASEDUNIT($,.LENGTHUNIT.,'foot',#90);"
                     "#90=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(304.8),#91);"
                     "#91=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);" WALL("#20") LONG_WALL),
                VEC3(0, 0, -0.3048), VEC3(3.048, 0.9144, 0));
  assert_silent();
  assert_non_null(load(WALL("#20") LONG_WALL));
  assert_said("no unit of length");
}

TEST(a_building_at_a_surveys_coordinates_keeps_its_size) {
  const model *model = load(METRES WALL("#20") BLOCK(20, "500000.01,6000000.01,0.", "0.1,0.2,0.3"));
  assert_near(measure(model).volume, 0.006, 1e-8);
  assert_near(model_bound(model, (place){{500000, 0, -6000000}}).high.z, -0.01, 1e-6);
  assert_silent();
}

TEST(profiles_have_their_areas) {
  assert_area("#30=IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,$,4.,2.,0.5,$,$);", 5, 1e-5);
  assert_area("#30=IFCROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,$,4.,2.,1.);", 4 + PI_32, 1e-5);
  assert_area("#30=IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,$,2.,1.);", 3 * PI_32, 1e-5);
  assert_area("#30=IFCELLIPSEPROFILEDEF(.AREA.,$,$,2.,3.);", 6 * PI_32, 1e-5);
  assert_area("#30=IFCTRAPEZIUMPROFILEDEF(.AREA.,$,$,3.,1.,2.,0.5);", 4, 1e-5);
  assert_area("#30=IFCISHAPEPROFILEDEF(.AREA.,$,$,4.,9.,1.,2.,$);", 21, 1e-5);
  assert_area("#30=IFCASYMMETRICISHAPEPROFILEDEF(.AREA.,$,$,4.,9.,1.,2.,$,3.,1.);", 17, 1e-5);
  assert_area("#30=IFCLSHAPEPROFILEDEF(.AREA.,$,$,9.,4.,1.);", 12, 1e-5);
  assert_area("#30=IFCTSHAPEPROFILEDEF(.AREA.,$,$,9.,4.,1.,2.);", 15, 1e-5);
  assert_area("#30=IFCUSHAPEPROFILEDEF(.AREA.,$,$,9.,4.,1.,2.);", 21, 1e-5);
  assert_area("#30=IFCCSHAPEPROFILEDEF(.AREA.,$,$,9.,4.,1.,2.);", 17, 1e-5);
  assert_area("#30=IFCZSHAPEPROFILEDEF(.AREA.,$,$,9.,4.,1.,2.);", 21, 1e-5);
  assert_area("#30=IFCDERIVEDPROFILEDEF(.AREA.,$,#31,#32,$);" RECTANGLE(
                  31, "1.,1.") "#32=IFCCARTESIANTRANSFORMATIONOPERATOR2DNONUNIFORM($,$,#1,2.,3.);",
              6, 1e-5);
}

#define BOUNDED_BY "#30=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#40);"
#define CLOSED_BY_CHORD                                                               \
  BOUNDED_BY                                                                          \
  "#40=IFCCOMPOSITECURVE((#41,#42),.F.);"                                             \
  "#41=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#50);"                               \
  "#42=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.F.,#43);#43=IFCPOLYLINE((#44,#1,#45));" \
  "#44=IFCCARTESIANPOINT((1.,0.));#45=IFCCARTESIANPOINT((0.,1.));"

TEST(curves_bound_their_areas) {
  assert_area(BOUNDED_BY
              "#40=IFCINDEXEDPOLYCURVE(#41,(IFCLINEINDEX((3,4,1)),IFCARCINDEX((1,2,3))),$);"
              "#41=IFCCARTESIANPOINTLIST2D(((-1.,0.),(0.6,0.8),(1.,0.),(0.,-1.)));",
              1 + PI_32 / 2, 1e-5);
  assert_area(CLOSED_BY_CHORD
              "#50=IFCTRIMMEDCURVE(#51,(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(90.)),.T.,$);"
              "#51=IFCCIRCLE(#2,1.);",
              PI_32 / 4, 1e-5);
  assert_area(CLOSED_BY_CHORD "#50=IFCTRIMMEDCURVE(#51,(#44),(#45),.F.,$);#51=IFCCIRCLE(#2,1.);",
              3 * PI_32 / 4, 1e-5);
  assert_area(CLOSED_BY_CHORD
              "#50=IFCRATIONALBSPLINECURVEWITHKNOTS(2,(#44,#51,#45),$,.F.,.F.,(3,3),(0.,1.),$,"
              "(1.,0.70710678,1.));#51=IFCCARTESIANPOINT((1.,1.));",
              M_PI / 4, 0.01);
}

#define BENT_PATH                                                                                  \
  "#40=IFCINDEXEDPOLYCURVE(#41,$,$);#41=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(5.,0.,0.),(5.,4.,0.)" \
  "));"

TEST(sweeps_and_primitives_have_their_volumes) {
  assert_volume("#20=IFCEXTRUDEDAREASOLID(#30,#2,#21,5.);#21=IFCDIRECTION((0.,3.,-4.));" RECTANGLE(
                    30, "1.,2."),
                8, 1e-5);
  assert_volume("#20=IFCEXTRUDEDAREASOLIDTAPERED(#30,$,#3,3.,#31);" RECTANGLE(30, "2.,2.")
                    RECTANGLE(31, "1.,1."),
                7, 1e-5);
  assert_volume(
      "#20=IFCREVOLVEDAREASOLID(#30,$,#21,90.);#21=IFCAXIS1PLACEMENT(#22,#23);"
      "#22=IFCCARTESIANPOINT((3.,0.,0.));#23=IFCDIRECTION((0.,1.,0.));" RECTANGLE(30, "1.,2."),
      3 * PI_32, 1e-5);
  assert_volume("#20=IFCSWEPTDISKSOLID(#40,1.,0.5,$,$);" BENT_PATH, 9 * 0.75 * PI_32, 1e-5);
  assert_volume(
      "#20=IFCFIXEDREFERENCESWEPTAREASOLID(#30,$,#40,$,$,#3);" BENT_PATH RECTANGLE(30, "1.,2."), 18,
      1e-5);
  assert_volume("#20=IFCRECTANGULARPYRAMID(#2,1.,2.,3.);", 2, 1e-5);
  assert_volume("#20=IFCRIGHTCIRCULARCONE(#2,3.,2.);", 4 * PI_32, 1e-5);
  assert_volume("#20=IFCRIGHTCIRCULARCYLINDER(#2,3.,2.);", 12 * PI_32, 1e-5);
  assert_volume("#20=IFCCSGSOLID(#21);#21=IFCSPHERE(#2,1.);", 4 * M_PI / 3, 0.02);
}

#define TETRAHEDRON \
  "#21=IFCCARTESIANPOINTLIST3D(((9.,9.,9.),(0.,0.,0.),(1.,0.,0.),(0.,2.,0.),(0.,0.,3.)));"

TEST(face_sets_are_read_with_their_indices_and_holes) {
  assert_volume(
      "#20=IFCTRIANGULATEDFACESET(#21,$,.T.,((2,4,3),(2,3,5),(2,5,4),(3,4,5)),$);" TETRAHEDRON, 1,
      1e-5);
  assert_volume(
      "#20=IFCTRIANGULATEDFACESET(#21,$,$,((1,3,2),(1,2,4),(1,4,3),(2,3,4)),(2,3,4,5))"
      ";" TETRAHEDRON,
      1, 1e-5);
  const model *model = load(METRES WALL(
      "#20") "#20=IFCPOLYGONALFACESET(#21,.F.,(#22),$);#22=IFCINDEXEDPOLYGONALFACEWITHVOIDS((1,2,3)"
             ",((4,5,6)));"
             "#21=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(6.,0.,0.),(0.,0.,6.),(1.,0.,1.),(2.,0.,1.),("
             "1.,0.,2.)));");
  assert_near(measure(model).area, 17.5, 1e-5);
}

#define SLOPE                                             \
  "#30=IFCPLANE(#31);#31=IFCAXIS2PLACEMENT3D(#32,#33,$);" \
  "#32=IFCCARTESIANPOINT((0.,0.,1.));#33=IFCDIRECTION((-1.,0.,10.));"
#define WALL_WITH(operation) \
  "#20=IFCBOOLEANRESULT(" operation ",#21,#22);" BLOCK(21, "0.,0.,0.", "10.,1.,4.")

TEST(booleans_have_their_volumes) {
  assert_volume(WALL_WITH(".DIFFERENCE.") "#22=IFCHALFSPACESOLID(#30,.F.);" SLOPE, 15, 1e-5);
  assert_volume(WALL_WITH(".DIFFERENCE.") "#22=IFCHALFSPACESOLID(#30,.T.);" SLOPE, 25, 1e-5);
  assert_volume(WALL_WITH(".DIFFERENCE.") SLOPE
                "#22=IFCPOLYGONALBOUNDEDHALFSPACE(#30,.F.,#2,#40);#40=IFCINDEXEDPOLYCURVE(#41,$,$);"
                "#41=IFCCARTESIANPOINTLIST2D(((0.,0.),(4.,0.),(4.,1.),(0.,1.),(0.,0.)));",
                40 - 4 * 2.8, 1e-5);
  assert_volume(WALL_WITH(".UNION.") BLOCK(22, "9.,0.,0.", "3.,1.,1."), 42, 1e-5);
  assert_volume(WALL_WITH(".INTERSECTION.") BLOCK(22, "9.,0.,0.", "3.,1.,1."), 1, 1e-5);
}

// The area shows a skin that is left over an opening, and the volume a lining that is missing.
static void assert_wall(const char *openings, double volume, double area) {
  char *all = text_of(METRES WALL("#20") LONG_WALL "%s", openings);
  measures found = measure(load(all));
  free(all);
  assert_near(found.volume, volume, 1e-3);
  assert_near(found.area, area, 1e-3);
  assert_silent();
}

#define HOLE OPENING(30, "Body", "#40")

TEST(openings_are_cut_however_they_meet_their_wall) {
  assert_wall(HOLE BLOCK(40, "1.,-1.,1.", "2.,3.,1."), 28, 88);
  assert_wall(HOLE BLOCK(40, "1.,0.,1.", "2.,1.,1."), 28, 88);
  assert_wall(HOLE BLOCK(40, "1.,0.00005,1.", "2.,0.9999,1."), 28, 88);
  assert_wall(HOLE BLOCK(40, "1.,0.,0.", "1.,1.,2."), 28, 86);
  assert_wall(HOLE BLOCK(40, "1.,0.,1.", "2.,0.5,1."), 29, 89);
  assert_wall(HOLE BLOCK(40, "1.,1.,1.", "2.,1.,1."), 30, 86);
  assert_wall(HOLE BLOCK(40, "1.,0.,1.", "1.,1.,1.") OPENING(50, "Body", "#60,#70")
                  BLOCK(60, "2.,0.,1.", "1.,1.,1.") BLOCK(70, "1.5,0.,1.", "1.,1.,1."),
              28, 88);
  assert_wall(HOLE "#40=IFCRIGHTCIRCULARCYLINDER(#41,3.,0.25);" AXES(41, "5.,0.5,0."),
              30 - 3 * PI_32 / 16, 86 - PI_32 / 8 + 3 * 16 * sin(M_PI / 32));
  assert_wall(OPENING(30, "Reference", "#40") BLOCK(40, "1.,0.,1.", "2.,1.,1."), 30, 86);
}

TEST(an_opening_cuts_the_parts_of_its_wall) {
  const model *model = load(METRES "#10=IFCWALL('id',$,$,$,$,#4,$,$,$);" LONG_WALL
                                   "#11=IFCRELAGGREGATES('id',$,$,$,#10,(#50));" PRODUCT(
                                       50, "IFCBUILDINGELEMENTPART", "Body", "#20")
                                       HOLE BLOCK(40, "1.,0.,1.", "2.,1.,1."));
  assert_near(measure(model).volume, 28, 1e-4);
}

TEST(mapped_items_share_a_mesh_and_spaces_are_not_built) {
  const model *model =
      load(METRES WALL("#30,#31") LONG_WALL
           "#30=IFCMAPPEDITEM(#32,#34);#31=IFCMAPPEDITEM(#32,#35);#32=IFCREPRESENTATIONMAP(#2,#33);"
           "#33=IFCSHAPEREPRESENTATION($,'Body',$,(#20));#36=IFCDIRECTION((0.,1.,0.));"
           "#34=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#1,$,$);"
           "#35=IFCCARTESIANTRANSFORMATIONOPERATOR3D(#36,$,#1,2.,$);" PRODUCT(
               50, "IFCSPACE", "Body", "#60") BLOCK(60, "0.,0.,0.", "99.,99.,99."));
  assert_bounds(model, VEC3(-2, 0, -20), VEC3(10, 6, 0));
  assert_int_equal(arrlen(model->meshes), 1);
}

#define WINDOW METRES PRODUCT(10, "IFCWINDOW", "Body", "#20") LONG_WALL
#define STYLE(item, transparency)                  \
  "#30=IFCSTYLEDITEM(" item                        \
  ",(#31),$);#31=IFCSURFACESTYLE($,.BOTH.,(#32));" \
  "#32=IFCSURFACESTYLESHADING(#33," transparency ");#33=IFCCOLOURRGB($,0.25,0.5,1.);"

TEST(a_window_lets_light_through_or_gets_a_warning) {
  const material *styled = load(WINDOW STYLE("#20", "0.75"))->materials;
  assert_near(styled->transparency, 0.75, 0);
  assert_near(styled->color.r, 0.25, 0);
  styled = load(WINDOW STYLE("$", "0.5")
      "#40=IFCRELASSOCIATESMATERIAL('id',$,$,$,(#10),#41);#41=IFCMATERIALLIST((#42));"
      "#42=IFCMATERIAL('Glass',$,$);#43=IFCMATERIALDEFINITIONREPRESENTATION($,$,(#44),#42);"
      "#44=IFCSTYLEDREPRESENTATION($,$,$,(#30));")->materials;
  assert_near(styled->transparency, 0.5, 0);
  assert_true(model_has_glass(load(WINDOW)));
  assert_silent();
  assert_false(model_has_glass(load(WINDOW STYLE("#20", "$"))));
  assert_said("no transparent part");
}

TEST(what_is_lost_is_named) {
  assert_near(
      measure(load(METRES WALL("#20") LONG_WALL HOLE "#40=IFCSECTIONEDSPINE($,$,$);")).volume, 30,
      1e-4);
  assert_said(
      "#30 IFCOPENINGELEMENT 'It''s (a, b);' is not cut out, since gnomon cannot read "
      "IFCSECTIONEDSPINE");
  assert_non_null(load(METRES WALL("#20,#21") LONG_WALL "#21=IFCSECTIONEDSPINE($,$,$);"));
  assert_said("#10 IFCWALL 'It''s (a, b);' is incomplete");
  assert_non_null(load(METRES WALL("#20") LONG_WALL PRODUCT(50, "IFCROOF", "Body", "#60")));
  assert_said(
      "#50 IFCROOF 'It''s (a, b);' is left out, since gnomon cannot read a missing or damaged "
      "entity");
}

TEST(a_zipped_file_loads_and_a_cut_or_looped_one_does_not) {
  char *text = ifc_of(METRES WALL("#20") LONG_WALL);
  draft_write_zip("model.ifczip", (const char *[]){"notes.txt", "", "House.IFC", text, NULL});
  assert_near(measure(draft_load("model.ifczip")).volume, 30, 1e-4);
  *strstr(text, "END-ISO") = 0;
  assert_null(draft_load_text("model.ifc", text));
  assert_said("cut short");
  free(text);
  assert_null(load(METRES WALL("#20") "#20=IFCBOOLEANRESULT(.UNION.,#20,#20);"));
  assert_said("limit of 1000 levels");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAFT_TEST(a_building_is_upright_and_in_metres),
      DRAFT_TEST(a_building_at_a_surveys_coordinates_keeps_its_size),
      DRAFT_TEST(profiles_have_their_areas),
      DRAFT_TEST(curves_bound_their_areas),
      DRAFT_TEST(sweeps_and_primitives_have_their_volumes),
      DRAFT_TEST(face_sets_are_read_with_their_indices_and_holes),
      DRAFT_TEST(booleans_have_their_volumes),
      DRAFT_TEST(openings_are_cut_however_they_meet_their_wall),
      DRAFT_TEST(an_opening_cuts_the_parts_of_its_wall),
      DRAFT_TEST(mapped_items_share_a_mesh_and_spaces_are_not_built),
      DRAFT_TEST(a_window_lets_light_through_or_gets_a_warning),
      DRAFT_TEST(what_is_lost_is_named),
      DRAFT_TEST(a_zipped_file_loads_and_a_cut_or_looped_one_does_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
