#include "base/quota.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 1024 };

// The first two numbers in a file. What is missing, or is a word such as "max", is 0.
static void read_numbers(const char *root, const char *group, const char *name, double out[2]) {
  char text[3 * MAX_LINE], *rest = text;
  snprintf(text, sizeof text, "%s%s/%s", root, group, name);
  FILE *file = fopen(text, "r");
  if (!file || !fgets(text, sizeof text, file)) *text = 0;
  if (file) fclose(file);
  for (int i = 0; i < 2; i++) out[i] = strtod(rest, &rest);
}

static double cores_of(double quota, double period) {
  return quota > 0 && period > 0 ? quota / period : INFINITY;
}

static double quota_of_group(const char *root, const char *group) {
  char old_root[MAX_LINE];
  double max[2], quota[2], period[2];
  snprintf(old_root, sizeof old_root, "%s/cpu", root);
  read_numbers(root, group, "cpu.max", max);
  read_numbers(old_root, group, "cpu.cfs_quota_us", quota);
  read_numbers(old_root, group, "cpu.cfs_period_us", period);
  return fmin(cores_of(max[0], max[1]), cores_of(quota[0], period[0]));
}

// A line is "number:controllers:path", and the second version lists no controllers.
static char *group_in(char *line) {
  char *controllers = strchr(line, ':'), *path = controllers ? strchr(controllers + 1, ':') : NULL;
  if (!path || (path > controllers + 1 && !strstr(line, "cpu,") && !strstr(line, "cpu:")))
    return NULL;
  path[strcspn(path, "\n")] = 0;
  return path + 1;
}

// Every group above the process's limits it too. A container may see only the top one.
double gn_cpu_quota(const char *membership, const char *root) {
  double cores = quota_of_group(root, "");
  FILE *file = fopen(membership, "r");
  char line[MAX_LINE];
  while (file && fgets(line, sizeof line, file))
    for (char *group = group_in(line); group && *group == '/'; *strrchr(group, '/') = 0)
      cores = fmin(cores, quota_of_group(root, group));
  if (file) fclose(file);
  return cores;
}
